"""The guide in Chinese. It is written in Markdown, so that it reads in the repository too."""

from functools import cache
from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from markdown_it import MarkdownIt

_SOURCE = Path(__file__).parent.parent / "page" / "guide" / "README.md"
_FRAME = """<!doctype html>
<html lang="zh-CN">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>类案使用指南</title>
<link rel="icon" href="../icon.svg">
<link rel="stylesheet" href="../base.css">
<link rel="stylesheet" href="guide.css">
<nav aria-label="目录">{contents}</nav>
<main>{body}</main>
"""

router = APIRouter(include_in_schema=False)


@cache
def _rendered() -> str:
    markdown = MarkdownIt("js-default")
    tokens, links = markdown.parse(_SOURCE.read_text("utf-8")), []
    for at, token in enumerate(tokens):
        if (token.type, token.tag) == ("heading_open", "h2"):
            token.attrSet("id", title := tokens[at + 1].content)
            links.append(markdown.renderInline(f"[{title}](#{title})"))
    body = markdown.renderer.render(tokens, markdown.options, {})
    return _FRAME.format(contents="".join(links), body=body)


@router.get("/page/guide/")
def guide() -> HTMLResponse:
    return HTMLResponse(_rendered())
