// Every word that the book's own scripts put on a page. The build translates the first
// argument of each tr, which is then left only the values to fill in.

const tr = (message, values) => message.replace(/{(\w+)}/g, (_, name) => values[name]);

housekit.words = {
  // Python, by the code of a failure
  folder:
    tr("A browser cannot run Python in a page opened from a folder. Run “make serve” in the book's folder and open the address that it prints, or use “make lab”."),
  unloaded:
    tr("Python could not be loaded. Check your connection and try again. If this is your own copy of the book, run “make book” and then “make serve”."),
  crashed: tr("Python crashed, perhaps for lack of memory, and is restarting. Your code is safe."),
  stopped: tr("Stopped."),
  // Python, by its state
  fetching: tr("Fetching Python…"),
  starting: tr("Starting Python…"),
  ready: tr("Running…"),
  omitted: (count) => `\n${tr("… {count} characters left out …", { count: count.toLocaleString("en") })}\n`,

  // Exercises
  run: tr("Run"),
  stop: tr("Stop"),
  reset: tr("Reset"),
  undoReset: tr("Undo reset"),
  shortcut: tr("Shift+Enter runs"),
  editor: (exercise) => tr("Your code for {exercise}. Shift+Enter runs it.", { exercise }),
  noEditor: tr("The editor could not be loaded. Check your connection and reload the page."),
  unsaved: tr("This browser will not store your answer, so copy it before you leave the page."),
  continues: tr("Your code from the earlier stages runs first."),
  thisCell: tr("your code"),
  stage: (number) => tr("your stage {number}", { number }),
  solved: tr("✓ Solved"),
  unsolved: tr("Not solved yet"),
  raised: tr("The code raised an error"),
  unchecked: tr("A check was not called: put its line back, or reset"),
  tally: (solved, total) => `${solved}/${total}`,
  inChapter: (solved, total) => tr("Solved in this chapter: {solved} of {total}.", { solved, total }),
  inBook: (solved, total) => tr("Solved in the book: {solved} of {total}.", { solved, total }),

  // Reading
  enlarge: tr("Enlarge the figure"),
  shrink: tr("Show the whole figure"),
  scrolls: tr("Scroll sideways for the rest →"),
};
