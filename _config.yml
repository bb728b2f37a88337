title: How a Model Learns to Price a House
author: The housekit authors
copyright: "2027"
only_build_toc_files: true
exclude_patterns: [".*", _build, build, benchmarks, housekit, notebooks-zh, publishing, tests, translations]

execute:
  # "cache" would publish stale results after a change to housekit.
  execute_notebooks: force
  timeout: 300
  show_tb: true
  stderr_output: error

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

html:
  favicon: publishing/favicon.svg

latex:
  latex_engine: xelatex
  use_jupyterbook_latex: false
  latex_documents:
    targetname: housekit.tex

sphinx:
  local_extensions:
    publishing.extension: .
  config:
    language: en
    project: housekit
    myst_heading_anchors: 3
    mathjax_path: mathjax/tex-chtml.js
    mathjax3_config:
      options:
        # The menu's other renderers and speech are not copied to the site.
        enableMenu: false
    nb_merge_streams: true
    nb_render_markdown_format: myst
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    # No page shows a widget, so none fetches their scripts.
    nb_ipywidgets_js: {}
    nb_mime_priority_overrides:
      - [html, application/vnd.jupyter.widget-view+json, null]
    html_context:
      default_mode: auto
    html_theme_options:
      home_page_in_toc: true
      article_header_end: [twin, article-header-buttons]
      use_download_button: true
      use_fullscreen_button: false
      search_bar_text: Search the book
    latex_use_xindy: false
    latex_domain_indices: false
    latex_show_urls: footnote
    latex_table_style: [booktabs]
    latex_additional_files: [publishing/housekit.sty]
    latex_elements:
      papersize: a4paper
      pointsize: 11pt
      pxunit: 0.6bp
      figure_align: H
      extraclassoptions: openany
      fncychap: ""
      makeindex: ""
      printindex: ""
      # FreeSerif has the Greek letters and the mathematical signs that the prose uses.
      fontpkg: |
        \setmainfont{FreeSerif}
        \setsansfont{FreeSans}
        \setmonofont{DejaVu Sans Mono}[Scale=0.85]
      fvset: \fvset{fontsize=\footnotesize}
      sphinxsetup: >-
        hmargin=2.2cm, vmargin=2.6cm, TitleColor={rgb}{0,0.39,0.61},
        InnerLinkColor={rgb}{0,0.39,0.61}, OuterLinkColor={rgb}{0,0.39,0.61},
        VerbatimColor={rgb}{0.96,0.97,0.98}, VerbatimBorderColor={rgb}{0.85,0.87,0.89},
        verbatimforcewraps=true
      preamble: \usepackage{housekit}
