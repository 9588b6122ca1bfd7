"""Telling whether two texts are the same judgment."""

import hashlib
import unicodedata

FINGERPRINT_VERSION = 1

# Marks that NFKC leaves apart although typists use them for one another.
_VARIANTS = {
    "(": "[〔【",
    ")": "]〕】",
    "<": "〈《",
    ">": "〉》",
    '"': "“”",
    "'": "‘’",
    ".": "。",
    "〇": "○",
}


def fingerprint(text: str) -> str:
    """A hash of cleaned text that ignores spacing and the width of brackets and punctuation."""
    folded = "".join(unicodedata.normalize("NFKC", text).split())
    for plain, variants in _VARIANTS.items():
        for variant in variants:
            folded = folded.replace(variant, plain)
    return hashlib.blake2b(folded.encode(errors="replace"), digest_size=16).hexdigest()


def content_id(text: str) -> str:
    """The id that every judgment has, whatever its source calls it."""
    versioned = f"{FINGERPRINT_VERSION}:{fingerprint(text)}"
    return "d" + hashlib.sha256(versioned.encode()).hexdigest()[:14]
