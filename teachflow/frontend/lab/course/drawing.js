// Draws the course panel.

import { button, element, prose } from "../dom.js";
import { isDone, nextUp } from "./actions.js";

/** @import { Course, Lesson, Share } from "./api.js" */
/** @import { Section } from "./outline.js" */

/**
 * @typedef {object} OpenLesson
 * @property {string} name
 * @property {Section[]} sections
 * @property {number} activeCell
 * @property {(cell: number) => void} goTo
 */

/** @typedef {(command: string, args?: Record<string, string>) => void} Run */

/** @param {Course} course @param {OpenLesson | null} open @param {Run} run */
export function drawCourse(course, open, run) {
  const taught = course.lessons.filter((lesson) => lesson.minutes);
  const rows = course.lessons.flatMap((lesson, place) => [
    lesson.part &&
      lesson.part !== course.lessons[place - 1]?.part &&
      element("li", "teachflow-part", lesson.part),
    element(
      "li",
      lesson.name === open?.name ? "teachflow-lesson teachflow-open" : "teachflow-lesson",
      lessonRow(lesson, taught.indexOf(lesson) + 1, run),
      lesson.name === open?.name && openLesson(course, open, run),
    ),
  ]);
  const review = button(
    "teachflow-button",
    () => run("review"),
    "Review",
    course.review > 0 && element("span", "teachflow-badge", String(course.review)),
  );
  review.title = "Try the questions that you missed again";
  review.disabled = course.review === 0;
  return [
    element(
      "header",
      "",
      element(
        "h2",
        "",
        button("teachflow-link", () => run("open", { path: course.contents }), "Course"),
      ),
      element("span", "teachflow-quiet", `${taught.filter(isDone).length} of ${taught.length} lessons done`),
    ),
    ...course.warnings.map((warning) => element("p", "teachflow-warning", warning)),
    resumeButton(course, run),
    element("ol", "teachflow-lessons", ...rows),
    element(
      "footer",
      "",
      review,
      button("teachflow-button", () => run("hand-in"), "Hand in…"),
    ),
  ];
}

/** @param {Course} course @param {Run} run */
function resumeButton(course, run) {
  const next = nextUp(course);
  if (!next) return element("p", "teachflow-finished", "You have finished every lesson.");
  const label = !course.latest
    ? "Start the course"
    : next.lesson.name === course.latest.lesson
      ? "Continue where I stopped"
      : "Go on to the next lesson";
  return button(
    "teachflow-resume",
    () => run("continue"),
    element("b", "", label),
    element("span", "", ...prose(next.lesson.title)),
  );
}

/** @param {Lesson} lesson @param {number} number 0 for a reference. @param {Run} run */
function lessonRow(lesson, number, run) {
  const { exercises, questions } = lesson;
  const [done, total] = [exercises.done + questions.done, exercises.total + questions.total];
  const ring = element(
    "span",
    isDone(lesson) ? "teachflow-ring teachflow-done" : "teachflow-ring",
    isDone(lesson) ? "✓" : String(number || "?"),
  );
  ring.style.setProperty("--teachflow-share", String(total && done / total));
  /** @param {Share} share @param {string} what */
  const count = (share, what) => (share.total ? [`${share.done}/${share.total} ${what}`] : []);
  const counts = [...count(exercises, "exercises"), ...count(questions, "questions")].join(" · ");
  const detail = done ? counts : lesson.minutes ? `${lesson.minutes} min` : "Reference";
  const row = button(
    "teachflow-lesson-row",
    () => run("open", { path: lesson.path }),
    ring,
    element(
      "span",
      "teachflow-lesson-name",
      element("span", "", ...prose(lesson.title)),
      element("span", "teachflow-quiet", detail),
    ),
  );
  row.title = lesson.summary.replaceAll("`", "");
  return row;
}

/** @param {Course} course @param {OpenLesson} open @param {Run} run */
function openLesson(course, open, run) {
  const current = open.sections.findLast((section) => section.start <= open.activeCell);
  const rows = open.sections.map((section) => {
    const core = section.tasks.filter(({ id }) => !course.optional.includes(id));
    const tasks = core.length ? core : section.tasks;
    const done = tasks.filter(({ id }) => course.done.includes(id)).length;
    const mark =
      done === tasks.length
        ? element("span", "teachflow-tick", "✓")
        : element("span", "teachflow-quiet", `${done}/${tasks.length}`);
    const row = button(
      "teachflow-section",
      () => open.goTo(section.start),
      element("span", "", ...prose(section.title)),
      tasks.length > 0 && mark,
    );
    if (section === current) row.ariaCurrent = "location";
    return element("li", "", row);
  });
  const fresh = button("teachflow-link", () => run("fresh-copy"), "Open a fresh copy");
  fresh.title = "A clean copy in a new folder. Yours is kept.";
  return element("ol", "teachflow-sections", ...rows, element("li", "teachflow-lesson-actions", fresh));
}
