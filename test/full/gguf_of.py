"""A Llama-shaped model from the Hugging Face hub, as a GGUF file for llama.cpp."""

import json
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401 (it lets numpy read bfloat16)
import numpy as np
from huggingface_hub import snapshot_download
from safetensors.numpy import load_file


def convert(name, target):
    wanted = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]
    folder = Path(snapshot_download(name, allow_patterns=wanted))
    config, tokenizer, chat = (json.loads((folder / file).read_bytes()) for file in wanted[:3])
    partial = target.with_suffix(".part")
    out = gguf.GGUFWriter(partial, "llama")
    _describe(out, config)
    _add_vocabulary(out, config, tokenizer, chat)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for key, tensor in load_file(folder / wanted[3]).items():
        values, kind = tensor.astype(np.float32), gguf.GGMLQuantizationType.F32
        if count := heads.get(key.split(".")[-2]):
            # llama.cpp turns neighbouring pairs, where transformers turns two halves.
            values = (
                values.reshape(count, 2, -1, values.shape[1]).swapaxes(1, 2).reshape(values.shape)
            )
        if values.ndim == 2:
            values = gguf.quantize(values, kind := gguf.GGMLQuantizationType.Q8_0)
        out.add_tensor(names.get_name(key, try_suffixes=(".weight",)), values, raw_dtype=kind)
    out.write_header_to_file()
    out.write_kv_data_to_file()
    out.write_tensors_to_file()
    out.close()
    partial.rename(target)


def _describe(out, config):
    out.add_block_count(config["num_hidden_layers"])
    out.add_context_length(config["max_position_embeddings"])
    out.add_embedding_length(config["hidden_size"])
    out.add_feed_forward_length(config["intermediate_size"])
    out.add_head_count(config["num_attention_heads"])
    out.add_head_count_kv(config["num_key_value_heads"])
    out.add_rope_freq_base(config["rope_theta"])
    out.add_layer_norm_rms_eps(config["rms_norm_eps"])


def _add_vocabulary(out, config, tokenizer, chat):
    ids, special = tokenizer["model"]["vocab"], {t["id"] for t in tokenizer["added_tokens"]}
    tokens, kinds = sorted(ids, key=ids.get), gguf.TokenType
    out.add_tokenizer_model("gpt2")
    out.add_tokenizer_pre("smollm")
    out.add_token_list(tokens)
    out.add_token_types([kinds.CONTROL if ids[t] in special else kinds.NORMAL for t in tokens])
    out.add_token_merges(
        [m if isinstance(m, str) else " ".join(m) for m in tokenizer["model"]["merges"]]
    )
    out.add_bos_token_id(config["bos_token_id"])
    out.add_eos_token_id(config["eos_token_id"])
    out.add_add_bos_token(False)
    out.add_chat_template(chat["chat_template"])
