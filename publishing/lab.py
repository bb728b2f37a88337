"""Opens the book in JupyterLab: ``python -m publishing.lab``, in the project's folder.

``--lang zh`` opens the Chinese notebooks, after writing any that ``notebooks-zh/`` lacks.
"""

from argparse import ArgumentParser
from pathlib import Path

from jupyterlab.labapp import LabApp

from housekit import language

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--lang", choices=language.LANGUAGES, default="en")
    options, for_jupyter = parser.parse_known_args()
    language.use(options.lang)
    root = Path.cwd()
    if options.lang == "zh":
        from housekit.display.style import chinese_fonts, font_advice
        from publishing.translation.edition import complete

        if not chinese_fonts():
            parser.exit(1, f"{font_advice()}\n")
        # Not in _build/, where the next build would delete the reader's answers.
        complete(root := root / "notebooks-zh")
    LabApp.launch_instance(
        [
            # Not chapters/, as JupyterLab opens nothing above its root, and they link to docs/.
            f"--ServerApp.root_dir={root}",
            "--LabApp.default_url=/lab/tree/chapters/00-welcome.ipynb",
            # These show a Markdown page rendered, where JupyterLab would show its source.
            f"--LabApp.app_settings_dir={Path(__file__).parent / 'lab-settings'}",
            *for_jupyter,
        ]
    )
