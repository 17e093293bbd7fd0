"""Installs the last commit from a wheel and from a git URL, outside the checkout, and runs each demo."""

import os
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import httpx

from tests.support.servers import Site

ROOT = Path(__file__).parents[1]


def run(*command):
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def uv(*arguments):
    run(Path(sys.executable).with_name("uv"), "--quiet", *arguments)


def install(source, environment):
    uv("venv", "--python", sys.executable, environment)
    uv("pip", "install", "--python", environment, "--constraint", "requirements.lock", source)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    (installed,) = environment.glob("lib/python*/site-packages")
    files = run("git", "ls-tree", "-r", "--name-only", "HEAD", *packages).splitlines()
    missing = [file for file in files if not (installed / file).exists()]
    assert not missing, f"the package lacks {missing}"


def visit_the_demo(demo):
    """Logs in, opens each page that the demo prints, and fetches every asset of each."""
    while "Ctrl+C" not in demo.greeting:
        demo.greeting += demo.stdout.readline()
    username, password = re.findall(r"(?:Username|Password): (\S+)", demo.greeting)
    with httpx.Client(base_url=demo.address, headers={"Accept": "text/html"}, trust_env=False) as browser:
        browser.get("/console/login/")
        form = {
            "username": username,
            "password": password,
            "csrfmiddlewaretoken": browser.cookies["csrftoken"],
        }
        assert browser.post("/console/login/", data=form).is_redirect, "the printed login was refused"
        pages = [*re.findall(r"http://\S+", demo.greeting), "/admin/login/", "/rules/"]
        texts = [browser.get(page).raise_for_status().text for page in pages]
        assets = {asset for text in texts for asset in re.findall(r'"(/static/[^"#]+)', text)}
        assert assets
        for asset in assets:
            browser.get(asset).raise_for_status()
    return f"{len(pages)} pages and {len(assets)} assets"


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.chdir(folder)
        run("git", "clone", "--quiet", ROOT, folder / "clone")
        uv("build", "--out-dir", folder, folder / "clone")
        (wheel,) = folder.glob("*.whl")
        for way, source in {"wheel": wheel, "git": f"git+{(folder / 'clone').as_uri()}"}.items():
            install(source, folder / way)
            command = [folder / way / "bin/trionfi"]
            with Site(folder / f"{way}-home", command, DATABASE_URL="", CELERY_BROKER_URL="") as site:
                print(f"From {way}, the demo served {visit_the_demo(site.serve('demo'))}.")


if __name__ == "__main__":
    main()
