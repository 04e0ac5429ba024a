"""The style sheet of the report's page."""

from pac_sym.render.reports.marks import KINDS

_FRAME = """
:root { color-scheme: light dark; --paper: #fff; --text: #1b1d21; --faint: #636b76; --rule: #d5d9e0;
  --tint: #f5f6f9; --link: #24509a; --ink: 29%; --wash: 93%;
  --sans: system-ui, sans-serif;
  --maths: "Latin Modern Math", "STIX Two Math", "Cambria Math", math; }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #16181c; --text: #e2e4e8; --faint: #9aa3b0; --rule: #373c46; --tint: #1f2229;
    --link: #9dbbf5; --ink: 74%; --wash: 18%; }
}
* { box-sizing: border-box; }
html { scroll-padding-top: 30vh; -webkit-text-size-adjust: 100%; }
body { margin: 0; background: var(--paper); color: var(--text); font: 15px/1.45 var(--sans);
  overflow-wrap: break-word; }
a { color: var(--link); }
code, pre { font: .85em/1.4 ui-monospace, Menlo, Consolas, monospace; overflow-wrap: anywhere; }
math, .words { font-family: var(--maths); font-weight: normal; font-style: normal; }
mtd { padding: .15em .4em; }
mtd[columnalign=left] { text-align: left; text-align: -webkit-left; }
mtd[columnalign=right] { text-align: right; text-align: -webkit-right; padding-right: 0; }
mtd[columnalign=right] + mtd[columnalign=left] { padding-left: 0; }
summary, label { cursor: pointer; }
summary, dt, .place { color: var(--faint); font-size: .9em; }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: .25em .9em; margin: .4em 0 0;
  align-items: baseline; }
dt { grid-column: 1; }
dd { grid-column: 2; margin: 0; }
mark { color: inherit; background: hsl(var(--hue) 90% 55% / .3); text-decoration: underline; }
.step { overflow: auto hidden; padding: .25em .1em; font-size: 1.15em; }
@supports (animation-timeline: scroll()) {
  .step, .display, .table { animation: more-to-see linear both; animation-timeline: scroll(self inline); }
  @keyframes more-to-see { 0%, 80% { box-shadow: inset -.9em 0 .6em -.6em #8889; } }
}
.clause { display: inline-block; baseline-source: first; margin: .1em 0; }
.right > .clause { padding-left: 1.4em; text-indent: -1.4em; }
.clause > * { text-indent: 0; }
.badge { color: hsl(var(--hue) 75% var(--ink)); background: hsl(var(--hue) 65% var(--wash));
  padding: .1em .55em; border-radius: 1em; font-size: .87em; font-weight: 600; white-space: nowrap; }
.badge::before { content: var(--glyph) " " / ""; }
.up { position: fixed; right: .7rem; bottom: .7rem; width: 2.2rem; line-height: 2.2rem; text-align: center;
  text-decoration: none; border: 1px solid var(--rule); border-radius: 50%; background: var(--paper); }
"""
_OVERVIEW = """
#top { background: var(--tint); border-bottom: 1px solid var(--rule);
  padding: 1.4rem max(1rem, 50% - 24rem) 1.2rem; }
#top h1 { font-size: 1em; margin: 0; overflow-wrap: anywhere; }
#top h1 span { color: var(--faint); font-weight: normal; margin-right: .4em; }
#top h2 { font-size: 1em; margin: 1.1em 0 .4em; }
#top p { margin: 0; }
#top .headline { font-size: 1.3em; margin: .3em 0 .5em; }
#top .error { margin: .5em 0; }
#top ul { list-style: none; margin: 0; padding: 0; }
#top li { margin: .45em 0; padding: .55em .8em; background: var(--paper); border-radius: .3em;
  border-left: 3px solid hsl(var(--hue) 60% 50%); }
#top li a { margin: 0 .3em; }
#top .short { columns: 20em; }
#top .short li { margin: 0; padding: .2em 0; background: none; border: 0; break-inside: avoid; }
.legend { display: flex; flex-wrap: wrap; gap: .4em .9em; margin-bottom: .5em; }
.legend label { display: flex; align-items: center; }
.legend input { margin: 0 .3em 0 0; accent-color: var(--faint); }
"""
_DOCUMENT = """
article { position: relative; max-width: 50rem; margin: 0 auto; padding: 1.5rem 1rem 3rem;
  font: 18px/1.6 "Latin Modern Roman", Cambria, Georgia, serif; }
article + article { border-top: 1px solid var(--rule); }
article :is(h2, h3, h4, h5, h6) { line-height: 1.35; margin: 1.5em 0 .4em; font-size: 1em; }
article h2 { font-size: 1.45em; }
article h3 { font-size: 1.2em; }
article .title { text-align: center; font-size: 1.65em; margin: .6em 0 1em; }
article p { margin: .3em -.25em; padding: .15em .25em; }
article :is(p, header, h2, h3, h4, h5, h6) { overflow: auto hidden; }
article a { text-decoration: none; }
article a:hover, .verdict a { text-decoration: underline; }
article ul { list-style: none; margin: .6em 0; padding: 0; }
article ul ul { margin: 0; }
article li { display: grid; grid-template-columns: minmax(1.9em, max-content) minmax(0, 1fr);
  align-items: baseline; }
article li p, td p { margin-block: 0; }
.bullet { text-align: right; padding-right: .5em; }
blockquote { margin: .8em 0; padding: 0 0 0 1em; border-left: 3px solid var(--rule); }
pre { background: var(--tint); padding: .7em 1em; overflow: auto; max-height: 20em; font-size: .72em; }
small, .aside { color: var(--faint); font-size: .85em; }
.joined { white-space: nowrap; }
.table { overflow: auto; margin: .8em 0; }
table { margin: auto; border-collapse: collapse; border-block: 1px solid var(--faint); font-size: .92em; }
td { padding: 0 .7em; vertical-align: baseline; }
article .file { font: .72em var(--sans); color: var(--faint); margin: 1.6em 0 .8em; text-align: right;
  border-top: 1px dashed var(--rule); overflow-wrap: anywhere; }
.block { margin: 1.1em 0; }
.theorem, .definition { padding: .6em 1em .3em; background: var(--tint); border-left: 3px solid var(--link); }
.definition { border-color: var(--rule); }
.slide { padding: .6em 1em; border: 1px solid var(--rule); border-radius: .4em; }
.proof > header b { font-weight: normal; font-style: italic; }
.proof::after { content: "∎"; display: block; text-align: right; line-height: 1; }
.block > header + p { margin-top: 0; }
.verdict { font: 15px/1.45 var(--sans); border-top: 1px solid var(--rule); padding: .3em 0; }
.verdict dd { display: flex; flex-wrap: wrap; align-items: baseline; column-gap: 1.6em; }
.verdict a { display: inline-block; }
.verdict p { margin-block: .1em; }
.display { display: grid; grid-template-columns: 1fr repeat(var(--columns), auto) minmax(min-content, 1fr);
  gap: .3em 0; overflow: auto hidden; margin: .4em 0; padding: .35em 0; }
.row { display: grid; grid-column: 1 / -1; grid-template-columns: subgrid; align-items: baseline; }
.row > :first-child { grid-column-start: 2; }
.left { text-align: right; }
.right + .left, .right + .why, .left + .why { padding-left: 1.2em; }
.whole { text-align: center; }
.why { color: var(--faint); font-size: .88em; }
.row > .tag { grid-column: -2 / -1; text-align: right; padding-left: 1em; }
@media (min-width: 58rem) {
  [data-line]::before { content: attr(data-line) / ""; position: absolute; left: -4.2rem; width: 4rem;
    text-align: right; font: 11px/30px var(--sans); color: var(--faint); opacity: .75; }
  td [data-line]::before { content: none; }
}
@media (max-width: 40rem) {
  article { font-size: 16px; }
  .theorem, .definition, .slide { padding-inline: .6em; }
  .long { grid-template-columns: 1em repeat(var(--columns), auto) minmax(min-content, 1fr); }
  .long .row > .left:first-child { grid-column: 1 / -1; text-align: left; contain: inline-size; }
  .long .row > .left:first-child + .right { grid-column-start: 3; }
  .row > .why { grid-column: 1 / -1; text-align: right; contain: inline-size; order: 1;
    position: sticky; left: 0; max-width: calc(100vw - 3.5rem); }
  :is(#top li, [popover]) dl { display: block; }
  dd { margin-bottom: .3em; }
}
"""
_MARKS = """
.mark { all: unset; cursor: pointer; position: relative; display: inline-block; text-align: center;
  margin: 0 .17em; padding: .5em .13em .1em; border-radius: .25em; font: 1em/.8 var(--maths);
  color: hsl(var(--hue) 75% var(--ink)); background: hsl(var(--hue) 65% var(--wash)); }
.mark::before { content: var(--glyph); position: absolute; inset: .08em 0 auto;
  font: bold .58em/1 var(--sans); }
.mark::after { content: ""; position: absolute; inset: -.2em -.35em; }
.mark.alone { margin-left: .3em; padding: .15em .1em; min-width: .9em; }
.mark.alone::before { position: static; font-size: .75em; }
.mark.refuted, .mark.doubtful { color: #fff; background: hsl(var(--hue) 80% 39%); }
.mark:hover, .mark:focus-visible, .mark:target { outline: 2px solid hsl(var(--hue) 70% 48%);
  outline-offset: 1px; }
:is(span, div):target, p:has(.mark:target), .row:has(.mark:target) { background: #fc03; }
[popover] { width: min(36rem, 100vw - 2rem); max-height: min(32rem, 70vh); padding: .7em 1em; color: inherit;
  background: var(--paper); border: 1px solid var(--rule); border-radius: .5em;
  box-shadow: 0 .4em 2em #0005; }
[popover] p { margin: .3em 0; }
.place { overflow-wrap: anywhere; }
.entry + .entry { border-top: 1px solid var(--rule); margin-top: .7em; padding-top: .4em; }
.copy { user-select: all; color: var(--faint); }
.close { float: right; border: 0; background: none; color: var(--faint); font-size: 1.4em; cursor: pointer;
  width: 1.6em; height: 1.4em; margin-right: -.4em; }
@supports (position-area: bottom) {
  @media (min-width: 40.01rem) {
    [popover] { inset: auto; margin: .6em; position-area: bottom span-all;
      position-try-fallbacks: flip-block; max-height: min(32rem, 50vh - 2rem); }
  }
}
@media (max-width: 40rem) {
  [popover] { inset: auto 0 0; width: 100%; margin: 0; max-height: 55vh; border-radius: .7em .7em 0 0; }
}
@media print { .up, .legend input { display: none; } .mark, .badge { print-color-adjust: exact; } }
.open { --hue: 220; --glyph: "○"; }
"""
_KINDS = "".join(
    f'.{name} {{ --hue: {kind.hue}; --glyph: "{kind.glyph}"; }}\n'
    f"body:has(#show-{name}:not(:checked)) .mark.{name} "
    "{ color: inherit; background: none; --glyph: none; }\n"
    for name, kind in KINDS.items()
)
STYLE = _FRAME + _OVERVIEW + _DOCUMENT + _MARKS + _KINDS
