"""A real model, downloaded on first use (270 MB). One test, so that only one worker loads it."""

import numpy as np
import pytest

from simulation.core.errors import Paused
from simulation.llm.calls import Key, ModelCall
from simulation.llm.gateway import Gateway
from tests.simulation.llm.parts import inputs, role, site

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def test_the_local_model_agrees_with_transformers_own_generation():
    transformers = pytest.importorskip("transformers", reason="needs the extra `local`: ./run local")
    decoding = {"temperature": 0.7, "top_k": 10, "top_p": 0.95}
    order = [{"role": "user", "parts": ["ask"]}, {"role": "assistant", "parts": ["start"]}]
    asking = site(
        played_by=role("local", MODEL, max_tokens=1, **decoding),
        resolution={"parser": {"kind": "pattern", "pattern": r'": "(\w+)'}, "validity": {"truncated": "parse"}},
        more={"binding": {"text": {"ask": "Pick {{ options }}. {{ memory }}", "start": '{"value": "'}, "order": order}},
    )
    prompts = [asking.render(inputs(f"The other player picked {name}.")) for name in "MQ"]
    gateway = Gateway()
    weights = asking.weigh(gateway, prompts)

    # The second prompt went through the prefix cache. The reference has none.
    tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL)
    model = transformers.AutoModelForCausalLM.from_pretrained(MODEL, dtype="float32")
    messages = [{"role": speaker, "content": text} for speaker, text in prompts[1].messages]
    tokens = tokenizer.apply_chat_template(messages, continue_final_message=True, return_tensors="pt")
    scored = {"output_scores": True, "return_dict_in_generate": True}
    expected = model.generate(**tokens, max_new_tokens=1, do_sample=True, **decoding, **scored).scores[0][0].softmax(0)
    assert np.allclose(weights[1, :2], expected[tokenizer.convert_tokens_to_ids(["Q", "M"])], atol=1e-3)
    assert weights[1, :2].sum() > 0.1 and np.allclose(weights.sum(axis=1), 1)
    assert np.allclose(asking.sample(gateway, prompts[1:], 400) / 400, weights[1], atol=0.09)

    [reply] = gateway.complete(
        [ModelCall(Key("greedy"), role("local", MODEL, max_tokens=4, temperature=0), prompts[1])]
    )
    greedy = model.generate(**tokens, max_new_tokens=4, do_sample=False)[0, tokens["input_ids"].shape[1] :]
    assert reply.text == tokenizer.decode(greedy, skip_special_tokens=True)
    assert reply.fingerprint.startswith("sha256:") and reply.precision

    with pytest.raises(Paused, match="do not fit a context of 8192"):
        asking.weigh(gateway, [asking.render(inputs("word " * 9000))])
