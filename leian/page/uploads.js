// The forms that upload files: sheets of cases to search for, and judgments for the corpus.

import { upload } from "./api.js";
import { $, Problem, button, fill, h, onSubmit } from "./dom.js";
import { changed, keepDraft } from "./drafts.js";
import { addScope, readScope, splitCauses } from "./scope.js";

// These were set for one upload, and would misread or mislabel the next.
const SET_FOR_ONE = ["causes", "any_cause", "column", "encoding", "watch", "restore"];

/** Files that are chosen, or dropped anywhere on the screen, add up until they are sent. */
function filePicker(screen) {
  const [place, list] = [$(`#${screen} .files`), h("ul")];
  const picker = {
    files: [],
    set(files) {
      picker.files = files;
      fill(list, files.map((file) => h("li.spread", h("span.line", { title: file.name }, file.name),
        button("button.link", "移除", () => picker.drop([file])))));
    },
    drop: (files) => picker.set(picker.files.filter((file) => !files.includes(file))),
  };
  const isAmong = (files, file) => files.some(({ name, size }) => name === file.name && size === file.size);
  const add = (files) => picker.set([...picker.files.filter((file) => !isAmong(files, file)), ...files]);
  const onchange = ({ target }) => {
    add([...target.files]);
    target.value = "";
  };
  const { label } = place.dataset;
  fill(place,
    h("label.field", label, h("span.target", "点击选择文件，或拖到这里"), h("input", { type: "file", multiple: true, "aria-label": label, onchange })),
    list);
  $(`#${screen}`).ondrop = (event) => add([...event.dataTransfer.files]);
  return picker;
}

/** `uploadsOf` parts the files into uploads, each of which starts a job. */
function uploadForm(screen, path, uploadsOf, fieldsOf) {
  const form = $(`#${screen}-form`);
  const picker = filePicker(screen);
  $(".reading", form).append($("#reading").content.cloneNode(true));
  keepDraft(form, screen);
  onSubmit(form, async (fields) => {
    if (!picker.files.length) throw new Problem("请先选择文件。");
    const column = fields.column.value.trim();
    const options = { encoding: fields.encoding.value, columns: column && { text: column }, ...fieldsOf(fields, form) };
    let job;
    for (const files of uploadsOf(picker.files)) {
      job = await upload(path, { file: files, ...options });
      picker.drop(files);
    }
    for (const field of SET_FOR_ONE.map((name) => fields[name]).filter(Boolean)) {
      if (field.type === "checkbox") field.checked = false;
      else field.value = "";
    }
    changed(form);
    location.hash = `#/${screen}/${job.job_id}`;
  });
}

addScope($("#batch-form"));
uploadForm("batch", "batches", (files) => files.map((file) => [file]), ({ questions, watch }, form) => ({
  ...readScope(form),
  questions: questions.value.split("\n").map((line) => line.trim()),
  watch: watch.checked,
}));
uploadForm("corpus", "ingests", (files) => [files], ({ causes, restore }) => ({
  causes: splitCauses(causes.value),
  restore: restore.checked,
}));
