"""The console at /console/: a second admin site, open to every member.

To add pages, give your app a `console` module or package; it is imported when the URLs load.

    from play.console.site import Visit, console

    console.link("Journals", "journals", order=30)            # the main navigation

    @console.page("journals/<journal_id>/", "journal")        # {% url "console:journal" id %}
    def journal(request: Visit, journal_id: str) -> HttpResponse:
        return render(request, "journals/journal.html", {...})

    @console.panel(order=30)                                  # a part of Home; "" shows nothing
    def my_journals(request: Visit) -> str:
        return render_to_string("journals/panel.html", {...}, request)

A page needs a signed-in user unless it is `public=True`. A `Problem` that it raises becomes an error page.
Its template extends `console/base.html`, which lists the blocks; `static/console/console.css` lists the
components. The Content-Security-Policy allows no inline script, `style` attribute or `<style>` element.
What a page repeats by the hundred is a Jinja macro, drawn with `{% macro %}`.

`forms.ShapeForm` makes a form from any `Shape`, and `moves.MoveForms` makes one for each legal move.
`static/console/live.js` keeps a page up to date from a stream.
"""
