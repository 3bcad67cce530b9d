"""Write proposals into a Word file as tracked changes, each with its comment."""

import io
import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import ZipFile

from lxml import etree

from clauselab.documents.readers.docx import parse_part, related_parts, start_walk
from clauselab.documents.readers.docx.xml import Element, children, find
from clauselab.documents.readers.paragraphs import join_paragraphs
from clauselab.errors import ClauselabError
from clauselab.exports.redline.leaves import Leaf, Leaves
from clauselab.exports.redline.markup import Pen, formatting, serialise
from clauselab.exports.redline.package import pack, with_comments
from clauselab.exports.redline.paragraphs import delete_if_emptied, insert_paragraphs, new_paragraph
from clauselab.exports.redline.proposals import Proposal, Splice
from clauselab.exports.redline.rejection import rejects_to
from clauselab.exports.redline.revisions import delete, put_after, put_before

ID = re.compile(rb""":id=["'](\d{1,9})["']""")
NOTE_MARKS = ("t", "footnoteReference", "endnoteReference")


def mark_up(
    source: Path, text: str, proposals: Sequence[Proposal], author: str
) -> tuple[bytes, int]:
    """The marked-up file, and how many proposals were tracked. The rest became comments."""
    with ZipFile(source) as package:
        parts = {name: package.read(name) for name in package.namelist()}
        main, walk = start_walk(package)
        root, walk.trace = parse_part(package, main), []
        body = join_paragraphs(walk.paragraphs(children(root, "body")))
        if body not in text:
            raise ClauselabError(f"{source}: the file has changed since it was reviewed")
        related = (name for kind in related_parts(package, main).values() for name in kind.values())
        words = (parts.get(name, b"") for name in (main, *related) if name.endswith(".xml"))
        last_id = max((int(key) for part in words for key in ID.findall(part)), default=0)
        pen = Pen(author, etree.QName(root).namespace, last_id)
        editor = Editor(text, Leaves(walk.trace, text, text.rindex(body), root, pen), pen)
        if proposals and not editor.leaves:
            raise ClauselabError(f"{source}: it has no body text to mark up, only boxes or notes")
        tracked = editor.propose(proposals)
        parts |= {main: serialise(root), **with_comments(package, main, editor.comments, pen)}
        data = pack(parts)
        with ZipFile(io.BytesIO(data)) as saved:
            if not rejects_to(parse_part(saved, main), parse_part(package, main), pen.ours):
                raise ClauselabError(
                    f"{source}: no redline was saved, because rejecting its changes would not "
                    "have given back the original"
                )
    return data, tracked


def _opening(deletions: Sequence[Element], paragraph: Element) -> list[Element]:
    """The deletions that new words follow: in this paragraph, up to a note's mark that stays."""
    opening = []
    for deletion in deletions:
        if paragraph not in deletion.iterancestors():
            break
        opening.append(deletion)
        if any(find(deletion.getnext(), name) is not None for name in NOTE_MARKS):
            break
    return opening


@dataclass
class Editor:
    text: str
    leaves: Leaves
    pen: Pen
    comments: list[Element] = field(default_factory=list)

    def propose(self, proposals: Sequence[Proposal]) -> int:
        """Where two proposals touch the same words, the first is tracked."""
        chosen: dict[Proposal, list[Splice]] = {}
        taken: list[Splice] = []
        for proposal in proposals:
            splices = [self._past_paragraph(splice) for splice in proposal.splices]
            if all(self._can_make(s) and not any(map(s.clashes, taken)) for s in splices):
                chosen[proposal] = splices
                taken += splices
        for proposal in proposals:
            if proposal not in chosen:
                held = self.leaves.between(proposal.start, proposal.end)
                runs = map(self.leaves.run_of, held or self.leaves.word_near(proposal.start))
                self._comment(list(runs), proposal.in_words)
        # Additions at one place go in alphabetical order, which does not say which matters most.
        for proposal in sorted(chosen, key=lambda proposal: chosen[proposal][0])[::-1]:
            made = [self._make(splice) for splice in reversed(chosen[proposal])]
            self._comment([element for each in made[::-1] for element in each], proposal.comment)
        return len(chosen)

    def _past_paragraph(self, splice: Splice) -> Splice:
        """A new paragraph goes after the one that it was aimed into, and never into a footer."""
        if splice.start < splice.end or not splice.text.startswith("\n"):
            return splice
        end = self.text.index("\n", min(splice.end, self.leaves.last_offset))
        return Splice(end, end, splice.text)

    def _can_make(self, splice: Splice) -> bool:
        """An automatic number, a header or a note is in the text, but not in the body's runs."""
        if splice.start == splice.end:
            return self._neighbour(splice.start) is not None
        leaves = self.leaves.between(splice.start, splice.end)
        held = {at for leaf in leaves for at in range(leaf.offsets[0], leaf.offsets[-1] + 1)}
        # A number goes by itself when the whole of its paragraph does.
        numbers = {
            at
            for end, label, _ in self.leaves.labels
            if splice.start <= end - len(label) < splice.end
            and 0 <= self.text.find("\n", end) <= splice.end
            and (splice.start < end - len(label) or not splice.text)
            for at in range(end - len(label), end)
        }
        wanted = (at for at in range(*splice[:2]) if not self.text[at].isspace())
        return bool(held) and all(at in held or at in numbers for at in wanted)

    def _neighbour(self, offset: int) -> tuple[Leaf, bool] | None:
        """The leaf that touches an offset, and whether it comes before it."""
        before, after = self.leaves.around(offset)
        if before and before.offsets[-1] == offset - 1 and self.text[offset - 1] != "\n":
            return before, True
        return (after, False) if after and after.offsets[0] == offset else None

    def _make(self, splice: Splice) -> list[Element]:
        """Track one splice, and return what was added to the XML, in order."""
        gone = self.leaves.between(splice.start, splice.end)
        place = (gone[0], True) if gone else self._neighbour(splice.start)
        assert place
        leaf, follows = place
        words, *lines = splice.text.split("\n")
        if self.text[splice.end : splice.end + 1] not in ("\n", ""):
            words, lines = re.sub(r"\s*\n\s*", " ", splice.text), []
        anchor = self.leaves.run_of(leaf)
        look = formatting(find(anchor, "rPr"))
        made = delete(self.pen, [self.leaves.run_of(each) for each in gone]) if gone else []
        if words:
            insertion = self.pen.signed("ins", self.pen.run(words, look))
            if made or follows:
                first = _opening(made, leaf.paragraph)
                put_after(self.pen, first[-1] if made else anchor, insertion)
                made.insert(len(first), insertion)
            else:
                put_before(self.pen, anchor, insertion)
                made.append(insertion)
        neighbour = (gone[-1] if gone else leaf).paragraph
        if lines := [line.strip() for line in lines if line.strip()]:
            labels = self.leaves.labels
            at = bisect_right(labels, splice.end, key=lambda label: label.end)
            added = [
                new_paragraph(self.pen, line, neighbour, labels[:at], labels[at:]) for line in lines
            ]
            made += [paragraph[-1] for paragraph in added]
            insert_paragraphs(self.pen, neighbour, added)
        for paragraph in dict.fromkeys(each.paragraph for each in gone):
            delete_if_emptied(self.pen, paragraph)
        return made

    def _comment(self, around: Sequence[Element], text: str) -> None:
        if not around or not text.strip():
            return
        pen = self.pen
        self.comments.append(pen.signed("comment", *pen.paragraphs(text)))
        key = str(pen.last_id)
        end = pen.make("commentRangeEnd", id=key)
        around[0].addprevious(pen.make("commentRangeStart", id=key))
        put_after(pen, around[-1], end)
        end.addnext(pen.make("r", pen.make("commentReference", id=key)))
