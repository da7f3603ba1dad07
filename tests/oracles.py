"""An independent answer for every algorithm: (key, iv, ad, message, tag bytes) -> (out, tag).

PyCryptodome and hashlib give what they can. The rest comes from tests/models.
"""

import hashlib
import hmac
from functools import partial

from Crypto.Cipher import AES
from Crypto.Hash import keccak

from models import curupira, ketje, modes, streams
from motebench.protocol.job import Vector


def _aes_aead(mode, key, iv, ad, message, t):
    return AES.new(key, mode, nonce=iv, mac_len=t).update(ad).encrypt_and_digest(message)


def _curupira(mode, key, *inputs):
    return mode(partial(curupira.encrypt, key), 12, *inputs)


def _aes_ctr(key, iv, message):
    return AES.new(key, AES.MODE_CTR, nonce=b"", initial_value=iv).encrypt(message)


def _cipher(function):
    return lambda key, iv, ad, message, t: (function(key, iv, message), b"")


def _digest(function):
    return lambda key, iv, ad, message, t: (b"", function(key, message, t))


ORACLES = {
    "aes128-ecb": _cipher(lambda key, iv, m: AES.new(key, AES.MODE_ECB).encrypt(m)),
    "aes128-cbc": _cipher(lambda key, iv, m: AES.new(key, AES.MODE_CBC, iv).encrypt(m)),
    "aes128-ctr": _cipher(_aes_ctr),
    "aes128-ccm": partial(_aes_aead, AES.MODE_CCM),
    "aes128-eax": partial(_aes_aead, AES.MODE_EAX),
    "aes128-ocb3": partial(_aes_aead, AES.MODE_OCB),
    "curupira2-ecb": _cipher(lambda key, iv, m: _curupira(modes.ecb, key, m)),
    "curupira2-cbc": _cipher(partial(_curupira, modes.cbc)),
    "curupira2-ctr": _cipher(partial(_curupira, modes.ctr)),
    "curupira2-eax": partial(_curupira, modes.eax),
    "curupira2-ocb3": partial(_curupira, modes.ocb3),
    "curupira2-marvin": _digest(curupira.marvin),
    "curupira2-lettersoup": curupira.lettersoup,
    "trivium": _cipher(streams.trivium),
    "grain-v1": _cipher(streams.grain_v1),
    "ketje-sr-v1": ketje.ketje_sr_v1,
    "sha256": _digest(lambda key, m, t: hashlib.sha256(m).digest()),
    "sha3-256": _digest(lambda key, m, t: hashlib.sha3_256(m).digest()),
    "keccak-256": _digest(lambda key, m, t: keccak.new(data=m, digest_bits=256).digest()),
    "blake2s": _digest(lambda key, m, t: hashlib.blake2s(m, key=key, digest_size=t).digest()),
    "hmac-sha256": _digest(lambda key, m, t: hmac.digest(key, m, "sha256")[:t]),
}

# Where an oracle takes fewer sizes than the algorithm has: (input, least size).
ORACLE_MINIMUM = {"aes128-eax": {"iv": 1, "tag": 2}, "aes128-ocb3": {"tag": 8}}


def legal_sizes(algorithm, name, most):
    sizes = getattr(algorithm, name)
    least = ORACLE_MINIMUM.get(algorithm.name, {}).get(name, 0)
    return [size for size in range(least, most + 1) if sizes.allows(size)]


def known_answer(algorithm, key, iv, ad, message, tag_bytes, split=0):
    if algorithm.name == "ketje-sr-v1":
        iv = iv[: 47 - len(key)]
    ad = ad if algorithm.service == "aead" else b""
    out, tag = ORACLES[algorithm.name](key, iv, ad, message, tag_bytes)
    return Vector(key, iv, ad, message, out, tag, split=split)


def random_answer(algorithm, rng, message_bytes, split=None):
    key, iv = (rng.randbytes(rng.choice(legal_sizes(algorithm, n, 70))) for n in ("key", "iv"))
    ad = rng.randbytes(rng.choice([0, 1, 12, 14, 16, 33]))
    split = rng.randint(0, message_bytes) if split is None else split
    tag_bytes = rng.choice(legal_sizes(algorithm, "tag", 40))
    return known_answer(algorithm, key, iv, ad, rng.randbytes(message_bytes), tag_bytes, split)
