from play.console.site import console

console.link("Rules", "/rules/", order=90)
