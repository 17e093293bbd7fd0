const WELCOME = `# Run SignIn with your name and password.
# Then put the token under Headers, below:
#   {"Authorization": "Bearer trionfi_..."}

mutation SignIn {
  createToken(input: {username: "demo", password: "...", name: "GraphiQL"}) {
    token
  }
}

query Campaigns {
  campaigns {
    results { id name prompt }
  }
}
`;

// An observable, because GraphiQL can stop one while its stream is idle.
function fetcher(request, { headers } = {}) {
  return {
    subscribe({ next, error, complete }) {
      const stop = new AbortController();
      ask(request, headers, stop.signal, next).then(complete, (cause) => stop.signal.aborted || error(cause));
      return { unsubscribe: () => stop.abort() };
    },
  };
}

async function ask(request, headers, signal, show) {
  const response = await fetch(location.pathname, {
    method: "POST",
    headers: { ...headers, "Content-Type": "application/json" },
    body: JSON.stringify(request),
    signal,
  });
  if (!response.headers.get("Content-Type").startsWith("text/event-stream")) return show(await response.json());
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (unfinished + part.value).split("\n");
    unfinished = lines.pop();
    for (const line of lines) if (line.startsWith("data: ")) show(JSON.parse(line.slice(6)));
  }
}

ReactDOM.render(
  React.createElement(GraphiQL, { fetcher, defaultQuery: WELCOME, defaultEditorToolsVisibility: "headers" }),
  document.getElementById("explorer"),
);
