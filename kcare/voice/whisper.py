"""Speech to text, in the three languages, with how sure the model is."""

from dataclasses import dataclass

from kcare.voice.extra import loading
from kcare.voice.sound import RATE
from kcare_core.geometry import Array
from kcare_core.text.names import LANGUAGES

MAX_TOKENS = 120
SURE_MEAN, SURE_WORD = 0.8, 0.5
"""The least word probabilities of a transcript that is not doubtful.

SURE_MEAN is for their geometric mean, and SURE_WORD for the least likely word.
"""
NO_SPEECH = 0.6
"""The no-speech probability above which audio is ignored. It is Whisper's own threshold."""


@dataclass(frozen=True)
class Transcript:
    """What was said, in which language, and whether the model is unsure of it."""

    text: str = ""
    language: str = ""
    doubtful: bool = False


class Whisper:
    """A speech recogniser that runs a Whisper model on one CPU thread."""

    def __init__(self, name: str) -> None:
        """Load the model called `name`. Raises ConfigError."""
        with loading(name):
            import torch
            import transformers

            torch.set_num_threads(1)  # The robot needs the other cores.
            transformers.logging.set_verbosity_error()
            transformers.logging.disable_progress_bar()
            self._torch, self._reader = torch, transformers.WhisperProcessor.from_pretrained(name)
            self._model = transformers.WhisperForConditionalGeneration.from_pretrained(name).float()
            config = self._model.generation_config
            self._language_tokens = [config.lang_to_id[f"<|{code}|>"] for code in LANGUAGES]

    def transcribe(self, samples: Array) -> Transcript:
        """Return the transcript of int16 samples at RATE. It is empty if there is no speech."""
        torch, model, config = self._torch, self._model, self._model.generation_config
        features = self._reader(samples / 2**15, sampling_rate=RATE, return_tensors="pt")
        with torch.inference_mode():
            heard = {"encoder_outputs": model.get_encoder()(features.input_features)}

            def chances(tokens: list[int]) -> Array:
                logits = model(**heard, decoder_input_ids=torch.tensor([tokens])).logits
                return logits[0].softmax(-1).numpy()

            [first] = chances(start := [config.decoder_start_token_id])
            if first[config.no_timestamps_token_id - 1] > NO_SPEECH:
                return Transcript()
            best = int(first[self._language_tokens].argmax())
            options = {"language": LANGUAGES[best], "task": "transcribe"}
            [made] = model.generate(**heard, **options, max_new_tokens=MAX_TOKENS).tolist()
            tokens = [token for token in made if token < config.eos_token_id]
            start += [self._language_tokens[best], config.task_to_id["transcribe"]]
            start += [config.no_timestamps_token_id]
            rows = chances(start + tokens)[len(start) - 1 :]
        text = self._reader.decode(tokens).strip()
        words = [self._chance(row, token) for row, token in zip(rows, tokens, strict=False)]
        if not (known := torch.tensor([chance for chance in words if chance is not None])).numel():
            return Transcript()
        sure = known.log().mean().exp() >= SURE_MEAN and known.min() >= SURE_WORD
        return Transcript(text, LANGUAGES[best], not sure or len(made) >= MAX_TOKENS)

    def _chance(self, row: Array, token: int) -> float | None:
        """Return a token's probability, ignoring case and punctuation, or None for punctuation.

        Doubt about a capital or a comma is not doubt about what was said.
        """

        def normalized(each: int) -> str:
            return str(self._reader.decode([each])).lower().strip(" .,!?-'\"")

        if not (word := normalized(token)):
            return None
        likely = {token, *row.argpartition(-5)[-5:].tolist()}
        return float(sum(row[each] for each in likely if normalized(each) == word))
