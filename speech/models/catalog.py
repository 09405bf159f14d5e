"""The catalog says which models there are, and where each comes from."""

from typing import Literal

from msgspec import Struct

from speech.errors import SpeechError
from speech.models import whisper_files


class File(Struct, frozen=True):
    name: str
    sha256: str
    urls: tuple[str, ...]  # The addresses are tried in order.


class Model(Struct, frozen=True, kw_only=True):
    name: str
    part: Literal["voice", "ear", "understanding"]
    purpose: str
    megabytes: int
    license: str
    folder: str
    files: tuple[File, ...]  # A zip holds the folder, and any other file goes into it.
    contents: tuple[str, ...]  # A folder is complete once it holds these.


def _on_hugging_face(repository: str, revision: str, file: str) -> tuple[str, ...]:
    """A file on the main branch can change, but some caches serve no other, so it is the second choice."""
    return tuple(f"https://huggingface.co/{repository}/resolve/{at}/{file}" for at in (revision, "main"))


def _files(source: tuple[str, str], hashes: dict[str, str]) -> tuple[File, ...]:
    """Each file keeps the last part of its path as its name, and a quantized model is just the model."""
    return tuple(
        File(path.rpartition("/")[2].replace("_quantized", ""), sha256, _on_hugging_face(*source, path))
        for path, sha256 in hashes.items()
    )


def _voice(name: str, purpose: str, terms: str, model_sha256: str, config_sha256: str) -> Model:
    stem = f"en_US-{name}-medium"
    hashes = {f"{stem}.onnx": model_sha256, f"{stem}.onnx.json": config_sha256}
    return Model(
        name=name,
        part="voice",
        purpose=purpose,
        megabytes=64,
        license=terms,
        folder=stem,
        files=_files(_PIPER_VOICES, {f"en/en_US/{name}/medium/{file}": h for file, h in hashes.items()}),
        contents=tuple(hashes),
    )


VOSK_FOLDER = "vosk-model-small-en-us-0.15"
_VOSK_MIRROR = ("rhasspy/vosk-models", "e7ac2109d134b5f2404ba95389b2fb51916d4cab")
_WHISPER = ("openai/whisper-base.en", "911407f4214e0e1d82085af863093ec0b66f9cd6")
_MINILM = ("Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9")
_PIPER_VOICES = ("rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413")
_KOKORO = ("onnx-community/Kokoro-82M-v1.0-ONNX", "1939ad2a8e416c0acfeecc08a694d14ef25f2231")
_WHISPER_FILES = {
    "model.safetensors": "d4dd5542fd6a1d35639e21384238f3bfe6c557c849d392b5905d33ee29e71db5",
    "tokenizer.json": "5eb60cec1e77aeeb6869a2bb5a8e01a84c3fe5d072d75369343021fe6f5310d0",
}
_KOKORO_FILES = {
    "voices/af_heart.bin": "d583ccff3cdca2f7fae535cb998ac07e9fcb90f09737b9a41fa2734ec44a8f0b",
    "tokenizer.json": "77a02c8e164413299b4b4c403b14f8e0e1c1b727db4d46a09d6327b861060a34",
    "onnx/model_quantized.onnx": "fbae9257e1e05ffc727e951ef9b9c98418e6d79f1c9b6b13bd59f5c9028a1478",
}
_MINILM_FILES = {
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
KOKORO = "kokoro"
CATALOG = (
    Model(
        name="vosk",
        part="ear",
        purpose="Hearing: Vosk's small American English model",
        megabytes=41,
        license="Apache-2.0",
        folder=VOSK_FOLDER,
        files=(
            File(
                f"{VOSK_FOLDER}.zip",
                "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
                (
                    f"https://alphacephei.com/vosk/models/{VOSK_FOLDER}.zip",
                    *_on_hugging_face(*_VOSK_MIRROR, f"en/{VOSK_FOLDER}.zip"),
                ),
            ),
        ),
        contents=("am/final.mdl", "graph/Gr.fst"),
    ),
    Model(
        name="whisper",
        part="ear",
        purpose="Hearing: OpenAI's Whisper, base.en",
        megabytes=293,
        license="Apache-2.0",
        folder="whisper-base.en-int8",
        files=_files(_WHISPER, _WHISPER_FILES),
        contents=whisper_files.FILES,
    ),
    _voice(
        "ljspeech",
        "Voice: a woman's, for Piper (its default)",
        "Public domain",
        "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
        "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
    ),
    _voice(
        "john",
        "Voice: a man's, for Piper",
        "Public domain",
        "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
        "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a",
    ),
    Model(
        name=KOKORO,
        part="voice",
        purpose="Voice: Kokoro's, the warmest (the default where the machine keeps up)",
        megabytes=93,
        license="Apache-2.0",
        folder="kokoro-82m-int8",
        files=_files(_KOKORO, _KOKORO_FILES),
        contents=("af_heart.bin", "tokenizer.json", "model.onnx"),
    ),
    Model(
        name="minilm",
        part="understanding",
        purpose="Understanding: all-MiniLM-L6-v2, for whatever is not a fixed phrase",
        megabytes=24,
        license="Apache-2.0",
        folder="all-MiniLM-L6-v2-int8",
        files=_files(_MINILM, _MINILM_FILES),
        contents=("model.onnx", "tokenizer.json"),
    ),
)
VOICES = ("ljspeech", "john")  # These are Piper's, and the first that is installed is its default.


def entry(name: str) -> Model:
    for model in CATALOG:
        if model.name == name:
            return model
    names = ", ".join(model.name for model in CATALOG)
    raise SpeechError(f"There is no model called {name!r}: choose from {names}.")
