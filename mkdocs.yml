site_name: Reasoning with Bayes
# site_url: https://example.org/bayes/   # where it is published; `bayeskata lesson` opens it

extra:
  bayeskata:
    title:
      fr: Raisonner avec Bayes           # the title, where it differs from site_name
    instructor: ""
    languages: [en, fr]
    katas: all                           # or a list: [1, 2, odds_form]
    solutions: built-in                  # all, none, or a list: [built-in, my_kata]
    browser: false                       # true: students can also solve the katas in the page

theme:
  name: material

plugins:
  - bayeskata
  - mkdocs-jupyter:                      # runs your notebooks, anywhere under docs/
      include: ["*.ipynb"]
