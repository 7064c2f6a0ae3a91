"""A Hugging Face model in this process, on a GPU where there is one.

Sampling and probabilities come from one function, so a table and a live run see the same distribution.
"""

import threading
from collections import defaultdict
from functools import cache
from hashlib import sha256
from random import Random
from typing import Any

import jinja2
import torch
import transformers

from simulation.llm.backends.prefixes import Prefixes
from simulation.llm.calls import Backend, Fault, ModelCall, Prompt, Reply
from simulation.llm.schema import Decoding

# With no top-k or top-p every token is possible. Those rarer than this are recorded together, as an empty reply.
_NEGLIGIBLE = 1e-6
_ONE_AT_A_TIME = threading.Lock()


class Local(Backend):
    def answer(self, call: ModelCall) -> Reply:
        if extra := call.role.decoding.extra:
            raise Fault("refused", "refused_request", f"a local model does not take the parameter {min(extra)!r}")
        with _ONE_AT_A_TIME, torch.inference_mode():
            return _loaded(call.role.model).answer(call)


@cache
def _loaded(name: str) -> "_Model":
    try:
        return _Model(name)
    except (OSError, ValueError) as error:
        raise Fault("blocked", "model_not_loaded", f"{name} could not be loaded: {error}") from None


class _Model:
    def __init__(self, name: str) -> None:
        device = torch.accelerator.current_accelerator(check_available=True) or "cpu"
        transformers.logging.disable_progress_bar()
        self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        # Most processors have no fast half-precision arithmetic.
        model: Any = transformers.AutoModelForCausalLM.from_pretrained(
            name, dtype="float32" if device == "cpu" else "auto", trust_remote_code=False
        )
        digest = sha256()
        for weights in model.parameters():
            digest.update(weights.detach().flatten().view(torch.uint8).numpy())
        self.fingerprint = f"sha256:{digest.hexdigest()}"
        self.model = model.to(device).eval()
        self.precision = f"{str(model.dtype).removeprefix('torch.')} on {model.device.type}"
        self.context = getattr(model.config.get_text_config(), "max_position_embeddings", None)
        ends = model.generation_config.eos_token_id
        self.ends = {self.tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}
        self.cached: list[int] = []
        self.cache: Any = None
        self.logits: Any = None
        self.prefixes = Prefixes()

    def answer(self, call: ModelCall) -> Reply:
        decoding, asked = call.role.decoding, self._tokens(call.prompt)
        if self.context and len(asked) + decoding.max_tokens > self.context:
            detail = f"{len(asked)} tokens and a reply of {decoding.max_tokens} do not fit a context of {self.context}"
            raise Fault("unfit", "context_overflow", f"{detail}: declare a token budget")
        reply = Reply(
            model=call.role.model, fingerprint=self.fingerprint, precision=self.precision, input_tokens=len(asked)
        )
        if call.probabilities:
            reply.probabilities, reply.output_tokens = self._weighed(asked, decoding), 1
            return reply
        random = Random(call.id)
        said: list[int] = []
        reply.finish = "length"
        while len(said) < decoding.max_tokens and reply.finish == "length":
            tokens, weights = self._next(asked + said, decoding)
            said += random.choices(tokens, weights)
            reply.text, stopped = self._text(asked, said, decoding)
            if stopped:
                reply.finish = "stop"
        reply.output_tokens = len(said)
        return reply

    def _weighed(self, asked: list[int], decoding: Decoding) -> dict[str, float]:
        texts: dict[str, float] = defaultdict(float)
        for token, weight in zip(*self._next(asked, decoding), strict=True):
            texts[self._text(asked, [token], decoding)[0] if weight >= _NEGLIGIBLE else ""] += weight
        return dict(texts)

    def _tokens(self, prompt: Prompt) -> list[int]:
        if prompt.tools:
            raise Fault("refused", "refused_request", "a local model cannot call tools: use the json or pattern parser")
        if not self.tokenizer.chat_template:
            # A base model has no notion of messages, and reads them as one text.
            return self.tokenizer.encode("\n\n".join(text for _, text in prompt.messages))
        asked = prompt.messages[:-1] if prompt.prefill else prompt.messages
        messages = [{"role": role, "content": text} for role, text in asked]
        try:
            text = self.tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True)
        except jinja2.TemplateError as error:
            raise Fault("refused", "refused_request", f"the model's chat template says: {error}") from None
        return self.tokenizer.encode(text + prompt.prefill, add_special_tokens=False)

    def _text(self, asked: list[int], said: list[int], decoding: Decoding) -> tuple[str, bool]:
        """The reply so far, and whether it has ended."""
        ended = said[-1] in self.ends
        # Some tokenisers drop the space at the start of a text, so the reply is decoded after the prompt's end.
        before, whole = (self.tokenizer.decode(asked[-4:] + more) for more in ([], said[: -1 if ended else None]))
        text = whole[len(before) :]
        stops = [text.index(stop) for stop in decoding.stop if stop in text]
        return (text[: min(stops)], True) if stops else (text, ended)

    def _next(self, tokens: list[int], decoding: Decoding) -> tuple[list[int], list[float]]:
        """Each token that can come next and its probability, after temperature, top-k and top-p in that order."""
        scores = self._logits(tokens).cpu().double()
        if decoding.temperature == 0:
            return [int(scores.argmax())], [1.0]
        best, chosen = scores.topk(min(decoding.top_k or len(scores), len(scores)))
        weights = (best / (decoding.temperature or 1)).softmax(0)
        kept = int((weights.cumsum(0) - weights < decoding.top_p).sum()) if decoding.top_p else len(weights)
        return chosen[:kept].tolist(), (weights[:kept] / weights[:kept].sum()).tolist()

    def _logits(self, tokens: list[int]) -> Any:
        if tokens == self.cached:
            return self.logits
        cached, self.cached = self.cached, []
        replying = bool(cached) and tokens[:-1] == cached
        shared, past = (len(cached), self.cache) if replying else self.prefixes.longest(tokens[:-1])
        new = torch.tensor([tokens[shared:]], device=self.model.device)
        output = self.model(new, cache=past, use_cache=True, logits_to_keep=1)
        if not replying:
            self.prefixes.keep(tokens, output.cache)
        self.cached, self.cache, self.logits = tokens, output.cache, output.logits[0, -1]
        return self.logits
