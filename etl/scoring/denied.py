"""Words that must not be printed beside a real person's name.

English slurs, obscenities and the worst accusations, model-labelled against the default word list.
A word with both an innocent and an offensive sense is denied if the offensive one comes to mind
first. These words stay legal: only a player's best word skips them.

After a change here, raise `etl.rules.words.RULES_VERSION` so that stored best words are redone.
"""

import re
from functools import cache
from typing import NamedTuple

# Denied wherever they stand in a word.
_ROOTS = """
    arsehol asshol ballock bastard bitch blowjob bollock bollox bukkak cocksuck cockteas cunnilin
    cunt dickhead dildo faggot fuck gangbang golliwog gollywog handjob jesuit jigaboo masturb
    niggard paederas paedophil pederas pedophil porn whore whoring whorish
"""

# Denied at the start of a word.
_STARTS = """
    bugger chlamydi coprophag coprophil ejaculat fagg fagot fellat fetich fetish fornicat gipsy
    gonorrh gypsy incest jehad jihad jizz mongol mulatt necrophil negress nigger nymphoman orgasm
    papis picaninn piccaninn pickaninn piss poofta poofte poov pouft prostitut queer scrot slatter
    slutt sodom spastic venere wank zoophil
"""

# Denied with their inflections.
_WORDS = """
    abo abortion abortionist adulterer adultery amakwerekwere anal anus ape arse arsey ass baboon
    badass ballsack bampot beaner bedwetter berdache berdash biatch bimbo binghi bint blackamoor
    blackboy blackface boche boertjie bohunk boner bonk boob boobie booby boong bosche brainfart
    brothel buckra bufty bulldike bulldyke bumboy bunghole butthead butthole catamite chav chavette
    chavvy chimp chinaman chinamen chink chinkie chinky chode chola cholo cleverdick clit clitoral
    clitoris cock cockup coitus cokehead condyloma cooch coolie cooly coon coonskin cooze crackhead
    crap crapola crappy cretin cretinous crip cripple crookback crookbacked cum cummed cumming
    cumshot dago damn darkey darkie darky dick dickey dickty dicky dicty didakai didakei diddicoy
    didicoi didicoy dike dikey douche douchebag dumbass dyke dykey fag fanny fart fatso feck floosie
    floosy floozie floozy foreskin frig frotteur furburger gaijin genital genitalia gimp gimpy ginzo
    gism godamndest goddam goddamn goddamndest gonad gook gooky goombah gorilla goy goyim goyisch
    goyish goyishe greaseball greaser gringa gringo gubbah gumsucker gyp gyppie gyppo gyppy gypster
    hairyback halfbreed halfwit haole hardass hardon harelip harijan harlot harlotry hasbian hebe
    heeb hermaphrodite homo honkey honkie honky hooker hoor hori horny hottentot hun hunchback
    hunchbacked hunkey hunkie hunky hussy hymie hypersexual idiot idiotic imbecile imbecilic injun
    jaap jackass jackassery jackeen jacksie jacksy jafa jailbait jakey jap japie jemima jerkoff jew
    jewboy jewfish jewie jiggaboo jimcrow jism jissom jiveass jiz junkie kaffir kafir kanaka kike
    klan klansman klansmen klavern kleagle knobhead kraut ladyboy lardass lesbo lez lezbo lezz lezza
    lezzie lezzy lubra lynch mammy merkin mick midget milf minge minger moffie mofo molest
    molestation mong monkey moron moronic mujahedin mujahideen munt munter muntu nance nancy nazi
    nazify nazism negro negrohead negroid negroidal negroism negrophil negrophile negrophilism
    negrophilist negrophobe negrophobia nig nigga niggaz nigrify nitchie nonce nookie nooky
    numbskull numskull nympho octaroon octoroon ofay oldsquaw orgy paedo paki pecker peckerwood pedo
    penile penis perv perve pervert pervy phalli phallic phallus pikey pimp polack pommie pommy poof
    poofy poon poonce poontang popery popish popishly pouf pouffy prick pricky pube punaani punaany
    punani punany pussy quadroon quashee quashie quim quintroon racist raghead rape rapist
    ravishment rectal rectum redneck redskin retard retardate retardation rimjob rooinek sambo scag
    schlong schmuck schvartze schwartze scumbag semen sexaholic shag shagger sheeney sheenie sheeny
    shegetz shemale shicksa shiksa shikse shikseh shkotzim shlong shmuck shortarse shvartze shylock
    sissy skank skanky skimo slag slapper slave slut smartarse smartass smegma spaz spazz sperm
    spermy spic spick spik spunk squaw squawman squawmen strumpet swarthy swive syphilis syphilitic
    taig tard terrorist testes testicle tightass tit tittie titty tosser tosspot towelhead trannie
    tranny tribade tribadism trollop turd twat twink umlungu vagina vaginae vaginal vulva vulvae
    wench wetback whitey whity wigga wigger willie willy wiseass wog wop yarpie yid zambo
"""

# Innocent words that the rules above would catch.
_INNOCENT = """
    aper apers apier apiest aping bonkers clitter clitters cocker cockers cockier cockiest cockily
    cockiness cummer cummers dicker dickers diker dikers diking monger mongers pimply pissasphalt
    pissasphalts prickly rapier shaggier shaggiest shaggily shagginess tardier tardiest tardily
    tardiness titter titters twinkly
"""

# One more root, which innocent words hold too: mishit, shitake, shittah, shittim and shitzu.
_ROOT_WITH_EXCEPTIONS = "(?<!^mi)shit(?!ake|tah|tim|zu)"

# The first are added to a word as it is, and the second to its stems.
_WORD_ENDINGS = "s ly dom doms hood ness"
_STEM_ENDINGS = "ed er ers es est ier iest ily iness ing ings ish ism isms"


class _DenyList(NamedTuple):
    innocent: set[str]
    words: set[str]
    parts: re.Pattern[str]  # Finds the roots and the starts.


def is_denied(word: str) -> bool:
    """Whether the word must not be printed beside a name."""
    deny_list = _deny_list()
    word = word.lower()
    if word in deny_list.innocent:
        return False
    return word in deny_list.words or deny_list.parts.search(word) is not None


@cache
def _deny_list() -> _DenyList:
    """The lists above, ready to search. Made at first use, because most runs meet no new name."""
    words = {form for word in _WORDS.split() for form in _inflections(word)}
    starts = [f"^{start}" for start in _STARTS.split()]
    parts = re.compile("|".join([*_ROOTS.split(), *starts, _ROOT_WITH_EXCEPTIONS]))
    return _DenyList(set(_INNOCENT.split()), words, parts)


def _inflections(word: str) -> set[str]:
    from_word = {word + ending for ending in _WORD_ENDINGS.split()}
    from_stems = {stem + ending for stem in _stems(word) for ending in _STEM_ENDINGS.split()}
    return {word} | from_word | from_stems


def _stems(word: str) -> set[str]:
    """The ways in which a word may be spelled before an ending such as -ed.

    >>> sorted(_stems("tidy")), sorted(_stems("tap")), sorted(_stems("label"))
    (['tidi', 'tidy'], ['tapp'], ['label', 'labell'])
    """
    stems = {word.removesuffix("e"), re.sub("y$", "i", word)}
    may_double_last_letter = re.search("[^aeiou][aeiou][^aeiouwxy]$", word)
    if not may_double_last_letter:
        return stems
    doubled = word + word[-1]
    is_one_syllable = len(re.findall("[aeiou]+", word)) == 1
    return {doubled} if is_one_syllable else {doubled, *stems}
