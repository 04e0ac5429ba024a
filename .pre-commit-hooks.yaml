- id: pac-sym
  name: pac-sym check
  description: Find wrong steps in the proofs of LaTeX, Markdown and notebook files.
  entry: pac-sym check
  language: python
  files: (?i)\.(tex|md|qmd|rmd|ipynb)$
  # One call for all files: it uses every core itself, and judges a chapter once, in its book.
  require_serial: true
