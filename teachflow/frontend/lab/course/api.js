// Calls teachflow/course/server.py.

import { services } from "../host.js";

/** @typedef {{done: number, total: number}} Share */

/**
 * @typedef {object} Lesson
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {string} part The heading that it stands under.
 * @property {number} minutes 0 for a reference.
 * @property {string} path Of its notebook, from the server's root.
 * @property {Share} exercises Without the optional ones, as are the questions.
 * @property {Share} questions
 */

/**
 * @typedef {object} Course
 * @property {string} folder From the server's root.
 * @property {string} contents
 * @property {Lesson[]} lessons
 * @property {string[]} done The exercises that are solved, and the questions that are answered rightly.
 * @property {string[]} optional
 * @property {number} review How many questions wait in it.
 * @property {{lesson: string, path: string} | null} latest The notebook that was worked on last.
 * @property {string[]} warnings
 */

/** @param {string} action @param {string} path @param {object} [body] */
async function request(action, path, body) {
  const { ServerConnection } = services;
  const settings = ServerConnection.makeSettings();
  const address = `${settings.baseUrl}teachflow/${action}?${new URLSearchParams({ path })}`;
  const init = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const response = await ServerConnection.makeRequest(address, init, settings);
  if (!response.ok) throw await ServerConnection.ResponseError.create(response);
  return response;
}

/** The course that this folder is in, or that is in it. @param {string} folder @returns {Promise<Course | null>} */
export async function courseAt(folder) {
  return (await request("course", folder)).json();
}

/** Returns the path of the new notebook. @param {Course} course @param {string} lesson @returns {Promise<string>} */
export async function freshCopy(course, lesson) {
  return (await request("fresh", course.folder, { lesson })).json();
}

/** A zip of the answers and the notebooks. @param {Course} course @param {string} name */
export async function handIn(course, name) {
  return (await request("hand-in", course.folder, { name })).blob();
}
