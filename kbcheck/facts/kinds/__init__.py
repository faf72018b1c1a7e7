"""One module for each kind, named after it and imported when one of its triggers first fires.

`claimed(line)` yields the spans that the line claims, valid or not. A kind whose values can be facts without
a claim also has `unclaimed(line)`, which yields the other valid ones. Libraries are imported where they are
called, because each takes longer to load than a large knowledge base takes to scan.
"""
