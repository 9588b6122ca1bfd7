"""A trained model on disk: a folder with its weights, its configuration and a card.

Only the functions that take a module need torch.
"""

import hashlib
import json
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.errors import ModelError

if TYPE_CHECKING:
    import torch
    from numpy.typing import NDArray

Arrays = Mapping[str, "NDArray[Any]"]

SHIPPED = Path(__file__).parents[1] / "weights"
WEIGHTS = "model.safetensors"
CONFIG = "config.json"
CARD = "card.json"


def folder_of(model: str, folder: Path | None = None) -> Path:
    """The checkpoint in `folder`, or the shipped one of `model` (`lfesm` or `calqa`)."""
    folder = folder or SHIPPED / model
    if not (folder / WEIGHTS).is_file() or not (folder / CONFIG).is_file():
        raise ModelError("checkpoint_missing", model=model, folder=folder)
    return folder


@lru_cache(maxsize=16)
def _digest(files: tuple[tuple[Path, int], ...]) -> str:
    digest = hashlib.sha256()
    for path, _modified in files:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def version(folder: Path) -> str:
    """The hash that is stored with every result of this checkpoint."""
    files = (folder / WEIGHTS, folder / CONFIG)
    return _digest(tuple((path, path.stat().st_mtime_ns) for path in files))


def read_config(folder: Path, model: str) -> dict[str, Any]:
    try:
        config: dict[str, Any] = json.loads((folder / CONFIG).read_bytes())
    except ValueError as error:
        raise ModelError("checkpoint_config_damaged", path=folder / CONFIG, detail=error) from error
    if config.pop("model", None) != model:
        raise ModelError("checkpoint_of_other_model", folder=folder, model=model)
    return config


def read_arrays(folder: Path) -> Arrays:
    from safetensors import SafetensorError
    from safetensors.numpy import load_file

    try:
        return load_file(folder / WEIGHTS)
    except SafetensorError as error:
        raise ModelError("checkpoint_weights_damaged", folder=folder) from error


def arrays_of(module: "torch.nn.Module") -> Arrays:
    return {name: tensor.cpu().numpy() for name, tensor in module.state_dict().items()}


def load_weights(module: "torch.nn.Module", folder: Path) -> None:
    """Fill every parameter of `module`, or fail: a model never runs on random weights."""
    from safetensors import SafetensorError
    from safetensors.torch import load_file

    try:
        module.load_state_dict(load_file(folder / WEIGHTS))
    except (RuntimeError, SafetensorError) as error:
        raise ModelError("checkpoint_weights_damaged", folder=folder) from error


def save(
    folder: Path,
    model: str,
    arrays: Arrays,
    config: Mapping[str, Any],
    card: Mapping[str, Any],
) -> None:
    """Write half-precision weights, and a card with the data, command, seed and scores."""
    from safetensors.numpy import save as serialise

    folder.mkdir(parents=True, exist_ok=True)
    weights = {
        name: array.astype("<f2" if array.dtype.kind == "f" else array.dtype, order="C")
        for name, array in arrays.items()
    }
    (folder / WEIGHTS).write_bytes(serialise(weights))
    for name, content in ((CONFIG, {"model": model, **config}), (CARD, card)):
        text = json.dumps(content, ensure_ascii=False, indent=2)
        (folder / name).write_bytes(f"{text}\n".encode())
