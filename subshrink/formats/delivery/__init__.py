"""The formats of platforms and broadcasters: TTML, EBU STL and SCC, understood through ttconv.

Its modules import ttconv, so the table of formats imports them only on need.
"""
