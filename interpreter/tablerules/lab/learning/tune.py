import os
import types

T = types.SimpleNamespace(
    eps=1e-4,
    gate=0.1,
    init=0.03,
    decay=0.3,
    linear=0.2,
    gate_rate=1.0,
    rate=2e-3,
    lam=0.8,
    steps=20,
    explore=15,
    batch=512,
    passes=2.0,
    keep=4,
    win=1.0,
    gen=100,
    avg=0.15,
    final=0.2,
    habit=0.85,
    log=0,
    own=0.02,
    early=250,
    power=0.75,
    least=24,
    decisions=0,
)
for k, v in (kv.split("=") for kv in os.environ.get("T", "").split()):
    setattr(T, k, type(getattr(T, k))(v))
