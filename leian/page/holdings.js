// What a court held: each claim beside what was awarded, the sentences and the issues.

import { h } from "./dom.js";
import { CIRCUMSTANCES, CLAIM_KINDS, DISPOSITIONS, PERIODS, count } from "./words.js";

const CLAIMS_SHOWN = 4;

const claimName = ({ kind, counterclaim, part_of }) =>
  `${counterclaim ? "反诉：" : ""}${part_of ? "其中" : ""}${CLAIM_KINDS[kind] ?? kind}`;
const yuan = (claim, value) => (value == null ? "" : `${PERIODS[claim.per] ?? ""}${count(value)}元`);
const sentence = ({ defendant, charge, sentence, combined }) =>
  [defendant, charge, sentence, combined && `合并执行${combined}`].filter(Boolean).join("，");

function fate(claim) {
  const awarded = yuan(claim, claim.awarded);
  const verb = claim.part_of ? "认定" : "判付";
  return DISPOSITIONS[claim.disposition] ? DISPOSITIONS[claim.disposition] + awarded : awarded ? verb + awarded : "未识别";
}

function terms({ base, rate, benchmark, since }) {
  return [base && `基数${count(base)}元`, rate && `年利率${rate}%`, benchmark, since && `自${since}起`].filter(Boolean).join("，");
}

/** For the list of hits. `open` shows the judgment at the marks with a key. */
export function heldInBrief(hit, open) {
  if (hit.outdated) return null;
  const chip = (key, name, ...contents) =>
    h(`button.chip.${name}`, { type: "button", title: "查看原文", onclick: () => open(key) }, contents);
  const chips = [
    ...hit.claims.map((claim, place) => !claim.part_of &&
      chip(claim.evidence.length ? `award-${place}` : `claim-${place}`, claim.disposition ?? "unread",
        h("i", claimName(claim)), claim.claimed != null && `请求${yuan(claim, claim.claimed)} → `, fate(claim))),
    ...hit.convictions.map((one, place) => chip(`conviction-${place}`, "sentence", sentence(one))),
  ].filter(Boolean);
  return chips.length > 0 &&
    h("div.held", chips.slice(0, CLAIMS_SHOWN), chips.length > CLAIMS_SHOWN && h("small", `等 ${chips.length} 项`));
}

export function heldMarks({ text, claims, convictions, issues }) {
  const characters = Array.from(text);
  const mark = (key, title) => ({ start, end }) =>
    ({ start, end, key, title, kind: "evidence", text: characters.slice(start, end).join("") });
  return [
    claims.map((claim, place) =>
      [mark(`claim-${place}`, claimName(claim))(claim), claim.evidence.map(mark(`award-${place}`, claimName(claim)))]),
    convictions.map((one, place) => [
      mark(`conviction-${place}`, one.charge)(one),
      one.circumstances.map((found) => mark(`circumstance-${place}-${found.name}`, CIRCUMSTANCES[found.name])(found)),
    ]),
    issues.map((issue, place) => mark(`issue-${place}`, "争议焦点")(issue.holding ?? issue)),
  ].flat(Infinity);
}

/** Beside the judgment. `item` makes a button that lights the marks with a key. */
export function held({ text, claims, convictions, issues }, item) {
  const characters = Array.from(text);
  return [
    claims.length > 0 && h("h3.claim", "诉请", h("small", "请求"), h("small", "裁判")),
    claims.map((claim, place) => h("div.claim",
      h("i", claimName(claim)),
      item("button", `claim-${place}`, yuan(claim, claim.claimed) || "—"),
      claim.evidence.length
        ? item("button", `award-${place}`, fate(claim), claim.interest && h("small", terms(claim.interest)))
        : h("span.hint", fate(claim)))),
    claims.some((claim) => claim.part_of) && h("p.hint", "“其中”各项是认定的损失，尚未按责任比例分担。"),
    convictions.length > 0 && h("h3", "定罪量刑"),
    convictions.map((one, place) => [
      item("button", `conviction-${place}`, sentence(one)),
      one.circumstances.map(({ name, accepted }) =>
        item("button.circumstance", `circumstance-${place}-${name}`, `${accepted ? "认定" : "未认定"}：${CIRCUMSTANCES[name]}`)),
    ]),
    issues.length > 0 && h("h3", "争议焦点"),
    issues.map(({ start, end }, place) => item("button", `issue-${place}`, characters.slice(start, end).join(""))),
  ];
}
