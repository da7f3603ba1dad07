"""The vector files that lie beside the checkout, through the command line."""

import json

import pytest

from helpers import SHARED, motebench
from motebench.catalogue.algorithms import load_algorithms

FILES = {
    **{f"aes128-{mode}": f"aes-{mode}" for mode in ("ecb", "cbc", "ctr", "ccm", "eax", "ocb3")},
    "curupira2-ecb": "curupira2",
    "curupira2-marvin": "marvin-curupira2",
    "curupira2-lettersoup": "lettersoup-curupira2",
    **{n: n for n in ("trivium", "grain-v1", "blake2s", "keccak-256", "sha3-256", "sha256")},
    **{n: n for n in ("hmac-sha256", "ketje-sr-v1")},
}


@pytest.mark.skipif(not (SHARED / "vectors").is_dir(), reason="../shared/vectors is absent")
@pytest.mark.parametrize(("target", "cpu"), [("sky", "msp430"), ("native", "host")])
@pytest.mark.parametrize("name", FILES)
def test_only_other_key_sizes_are_skipped(name, target, cpu):
    path = SHARED / "vectors" / f"{FILES[name]}.json"
    cases = json.loads(path.read_text())["cases"]
    skipped = sum(name.startswith("aes128") and len(case["key"]) != 32 for case in cases)
    builds = len(load_algorithms()[name].implementations(cpu))

    done = motebench("verify", path, "-a", name, "--impl", "all", "--target", target)

    expected = f"{builds * (len(cases) - skipped)} passed, 0 failed, {builds * skipped} skipped"
    assert done.stdout.splitlines()[-1] == expected
