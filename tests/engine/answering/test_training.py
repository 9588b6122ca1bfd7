import json
import random
import shutil
from dataclasses import replace

import pytest

from engine.answering.calqa.answerer import CalqaAnswerer
from engine.answering.calqa.network.config import PRESETS
from engine.answering.calqa.training.data import Example
from engine.answering.calqa.training.trainer import CalqaRecipe, split, train
from engine.errors import InputError, ModelError
from engine.law.judgment import Clause, Judgment, Section
from engine.law.parsing.clauses import with_clauses
from engine.nn import checkpoint

RECIPE = CalqaRecipe(epochs=6, learning_rate=1e-2, validation_share=0.15)


def examples():
    rng = random.Random(0)
    for number in range(100):
        amount, repaid = f"{rng.randrange(10, 999)}元", rng.random() < 0.5
        clauses = [f"被告向原告借款{amount}", "被告已经归还" if repaid else "被告未还"]
        clauses += ["".join(rng.choices("天气晴朗双方系朋友", k=6)) for _ in range(2)]
        passage = ",".join(rng.sample(clauses, 4))
        asked = {"借款多少?": (amount,), "是否归还?": ("YES" if repaid else "NO",), "谁担保?": ()}
        for question, answer in asked.items():
            yield Example(f"{number}{question}", question, passage, "", (answer,))


def run(
    encoder,
    out,
    progress=lambda *_: None,
    preset="compact",
    recipe=RECIPE,
    without=(),
    asked=None,
    start=None,
    **shape,
):
    config = replace(
        PRESETS[preset],
        **shape,
        encoder=encoder,
        layers=(1, 2) if preset == "compact" else (),
        without=without,
        width=16,
        sifter_width=8,
        dropout=0.05,
        span_tokens=8,
        segment_characters=16,
    )
    return train(
        asked or list(examples()), out, config, recipe, card={}, start=start, progress=progress
    )


@pytest.fixture(scope="module")
def trained(tiny_encoder, tmp_path_factory):
    out = tmp_path_factory.mktemp("calqa")
    return out, run(tiny_encoder, out)


def test_validation_shares_no_passage_with_training():
    learn, held_out = ({e.passage for e in part} for part in split(list(examples()), 0.2))
    assert held_out
    assert not learn & held_out


def test_it_learns_and_the_checkpoint_answers(trained):
    out, card = trained
    assert card["validation"]["scores"]["all"]["f1"] > 85
    amount, guarantor = CalqaAnswerer.load(out).answer(
        ["借款多少?", "谁担保?"], Judgment("双方系朋友,被告向原告借款77元,被告未还")
    )
    assert (amount.strings, guarantor.kind) == (["77元"], "unknown")


def test_a_model_that_never_saw_a_ruling_is_not_swayed_by_its_mark(trained):
    answerer, text = CalqaAnswerer.load(trained[0]), "双方系朋友,被告向原告借款77元,被告未还"
    ruled = Judgment(text, sections=(Section("ruling", 0, len(text)),))
    (marked,), (plain,) = (answerer.answer(["借款多少?"], j) for j in (ruled, Judgment(text)))
    # The Reader has met the mark, on facts, where it means nothing.
    assert marked == replace(plain, confidence=pytest.approx(plain.confidence, abs=0.01))
    assert not answerer.model.sifter.text.weight[:, -1].any()


def test_the_paper_preset_tunes_its_encoder_and_keeps_it(trained, tiny_encoder, tmp_path):
    recipe = replace(RECIPE, encoder_learning_rate=1e-3)
    card = run(tiny_encoder, tmp_path, preset="paper", recipe=recipe)
    assert card["validation"]["scores"]["all"]["f1"] > 85
    tuned, frozen = CalqaAnswerer.load(tmp_path), CalqaAnswerer.load(trained[0])
    assert not tuned.encoder.bert.get_input_embeddings().weight.equal(
        frozen.encoder.bert.get_input_embeddings().weight
    )
    (amount,) = tuned.answer(["借款多少?"], Judgment("双方系朋友,被告向原告借款77元,被告未还"))
    assert amount.strings == ["77元"]


@pytest.mark.parametrize("part", ["sifter", "reader", "responder"])
def test_each_part_can_be_switched_off(trained, tiny_encoder, tmp_path, part):
    run(tiny_encoder, tmp_path, recipe=replace(RECIPE, epochs=1), without=(part,))
    whole, ablated = (CalqaAnswerer.load(folder).model for folder in (trained[0], tmp_path))

    def size(model):
        return sum(w.numel() for name, w in model.named_parameters() if name.startswith(part))

    assert size(ablated) < size(whole)


def test_a_stopped_run_resumes_to_the_same_weights(trained, tiny_encoder, tmp_path):
    def stop(task, *_):
        if task.startswith("reader, epoch 5"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(tiny_encoder, tmp_path, stop)
    tasks = []
    run(tiny_encoder, tmp_path, lambda task, *_: tasks.append(task))
    assert tasks[0].startswith("reader, epoch 5")
    assert checkpoint.version(tmp_path) == checkpoint.version(trained[0])


def test_a_missing_damaged_or_mismatched_checkpoint_is_an_error(trained, tiny_encoder, tmp_path):
    with pytest.raises(ModelError, match="leian train calqa"):
        CalqaAnswerer.load(tmp_path)
    with pytest.raises(ModelError, match="leian models fetch"):
        CalqaAnswerer.load(trained[0], encoder=str(tmp_path))
    out = shutil.copytree(trained[0], tmp_path / "copy")
    config = (out / "config.json").read_text()
    (out / "config.json").write_text(
        config.replace('"encoder_fingerprint": "', '"encoder_fingerprint": "0')
    )
    with pytest.raises(ModelError, match="not the encoder"):
        CalqaAnswerer.load(out)
    (out / "config.json").write_text(config)
    (out / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(ModelError, match="damaged"):
        CalqaAnswerer.load(out)


def test_only_the_clauses_given_are_read_and_no_span_runs_over_the_rest(trained):
    text = "被告向原告借款77元,双方系朋友,被告向原告借款345元,被告未还"
    judgment, answerer = with_clauses(Judgment(text)), CalqaAnswerer.load(trained[0])
    for left_out, amount in ((0, "345元"), (2, "77元")):
        clauses = [one for at, one in enumerate(judgment.clauses) if at != left_out]
        (answer,) = answerer.answer(["借款多少?"], judgment, {"借款多少?": clauses})
        assert answer.strings == [amount]
    assert answerer.answer(["借款多少?"], judgment, {"借款多少?": ()})[0].kind == "unknown"


def spoken(rng):
    """Two sums in the same words, of which only the speaker tells the right one."""
    sums = [f"{amount}元" for amount in rng.sample(range(100, 999), 2)]
    voices = rng.sample(["claim", "finding"], 2)
    text = "".join(f"被告向原告借款{one}," for one in sums)
    text += "".join(rng.choices("天气晴朗双方系朋友", k=6))
    clauses = tuple(Clause(12 * at, 12 * at + 12, voice=voice) for at, voice in enumerate(voices))
    at = 12 * voices.index("finding") + 7
    judgment = Judgment(text, clauses=clauses)
    return Example(
        0, "借款多少?", text, "", ((text[at : at + 4],),), ((at, at + 4),), judgment=judgment
    )


def test_a_checkpoint_without_marks_goes_on_to_learn_who_speaks(tiny_encoder, tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    run(tiny_encoder, first, recipe=replace(RECIPE, epochs=2), clause_marks=False)
    config = json.loads((first / "config.json").read_text())
    del config["clause_marks"]  # as the first release wrote it
    (first / "config.json").write_text(json.dumps(config))
    rng = random.Random(0)
    card = run(tiny_encoder, second, asked=[spoken(rng) for _ in range(200)], start=first)
    assert card["validation"]["scores"]["all"]["exact"] > 90
    with pytest.raises(InputError, match="another shape"):
        run(tiny_encoder, tmp_path / "third", start=first, without=("reader",))
