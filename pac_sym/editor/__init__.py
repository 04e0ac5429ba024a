"""The language server. Private.

`server` speaks the protocol and keeps the marks of each file. It never loads the engine: a process of its
own, `worker`, reads and judges the texts, and sends marks back as it finds them.
"""
