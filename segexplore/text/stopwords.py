"""Words that carry grammar and no subject."""

from functools import cache
from string import ascii_lowercase

import stop_words

# Ready-made English lists drop "world", "state", "man" and "fire", so this one is our own.
_ENGLISH = """
a an the this that these those each every either neither some any no none all both few more most
much many other others another such same own several
i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself
she her hers herself it its itself they them their theirs themselves
who whom whose which what whoever whatever when where why how whether
am is are was were be been being have has had having do does did doing done
will would shall should can cannot could may might must ought
and or but nor so yet if then than because as although though while unless until till since
about above across after against along among amongst around at before behind below beside besides
between beyond by down during for from in into of off on onto out over per through throughout to
toward towards under up upon via with within without
not only just also too very quite rather again ever never here there now once even still thus
however therefore else etc
i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll he'd he'll she'd she'll it'll
they're they've they'd they'll let's isn't aren't wasn't weren't hasn't haven't hadn't don't
doesn't didn't won't wouldn't shan't shouldn't can't couldn't mustn't ain't
thou thee thy thine thyself ye unto hath hast hadst doth dost didst shalt wilt wast wert
thereof therein thereon whereof wherein wherefore tis twas
um uh yeah
"""

# The ready-made Chinese list has simplified characters only, and no classical particles.
_CHINESE = """
的 了 着 著 之 乎 者 也 矣 焉 哉 么 麼 吗 嗎 呢 吧 啊 呀 哩 罢 罷 是 在 有 不 没 沒 无 無 我 你 他 她 它
我们 我們 你们 你們 他们 他們 们 們 这 這 那 这个 這個 那个 那個 这里 這裡 這裏 那里 那裡 那裏 个 個 一个
一個 些 此 其 与 與 和 及 或 而 且 但 却 卻 又 就 都 还 還 才 便 即 只 把 被 将 將 从 從 对 對 为 為 于 於
以 因 所 得 来 來 去 上 下 里 裡 裏 等 一 什么 什麼 甚麼 怎么 怎麼 如何 不是 就是 只是 乃 若 教 可 要 好
"""


def ready_made_languages() -> list[str]:
    return list(stop_words.AVAILABLE_LANGUAGES)


@cache
def default_stopwords(language: str) -> frozenset[str]:
    """The stop words of a language; none if we do not know it."""
    if language == "english":
        words = _ENGLISH.split()
    elif language in ready_made_languages():
        words = stop_words.get_stop_words(language)
        words = [*words, *_CHINESE.split()] if language == "chinese" else words
    else:
        return frozenset()
    # Single letters are initials and the remains of elisions.
    return frozenset([*words, *ascii_lowercase])
