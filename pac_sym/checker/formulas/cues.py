"""The words that give a part of a formula, or a name, its role."""

import re


def _opening(words: str) -> re.Pattern[str]:
    return re.compile(rf"[\s,;.(]*(?:{words})(?![a-zà-ÿа-я])[\s,:]*", re.IGNORECASE)


FOR_ALL = _opening(
    r"for (?:all|any|every|each)|für (?:alle|jede[sn]?)|pour (?:tout|tous)|para (?:todo|toda|cada)"
    r"|для (?:всех|любого)|对于?(?:任意|所有)的?|สำหรับทุก"
)
IF = _opening(
    r"for|if|when|whenever|provided(?: that)?|as long as|assuming|given"
    r"|falls|wenn|für|si|para|если|при|当|若"
)
OTHERWISE = _opening(r"otherwise|else|elsewhere|o\.?w\.?|o/w|sonst|sinon|en otro caso|иначе|否则|其他")
WHERE = _opening(r"where|with|wobei|mit|où|avec|donde|con|где|其中")
AND = _opening(r"and|und|et|y|и|且|和|และ")
OR = _opening(r"or|oder|ou|o|или|或|หรือ")
SO = _opening(r"(?:and )?(?:so|hence|thus|therefore|then)|i\.e\.|that is|also|donc|所以|因此|即")
IMPLIES = _opening(r"(?:which )?implies(?: that)?")
IFF = _opening(r"iff|if and only if")
SUCH_THAT = _opening(r"s\.\s?t\.?|such that|so that|with|使得")
BECAUSE = _opening(
    r"since|because|by|as|using|from|via|due|wegen|da|nach|car|par|por|так как|по|由|因为|根据"
)
SOMETIMES = re.compile(
    r"w\.\s?(?:h\.\s?)?p|with (?:high )?prob|for some|large|small enough|sufficiently|otherwise"
    r"|infinitely|\bmod\b|^as$",
    re.IGNORECASE,
)
_RANDOM = (
    r"random (?:variable|vector|matri|subset|set|function)\w*|r\.v\.|zufalls\w+"
    r"|variables? (?:aléatoire|aleatoria)s?"
    r"|случайн\w+ величин\w+|随机变量|ตัวแปรสุ่ม"
)
RANDOM_BEFORE = re.compile(rf"(?:{_RANDOM})\s*$", re.IGNORECASE)
RANDOM_AFTER = re.compile(
    rf"\s*(?:be|is|are|sei|ist|eine|为|是)\s*(?:[\w.-]+ ){{0,3}}(?:random\b|{_RANDOM})", re.IGNORECASE
)
_LEARNED = (
    r"output|learned|learnt|trained|returned|data-dependent|empirical (?:risk )?minimi[sz]er|ERM\b"
    r"|(?:chosen|selected|picked) (?:by|from|after|using) the (?:learner|algorithm|data|sample)"
)
LEARNED_BEFORE = re.compile(
    rf"(?:(?:{_LEARNED}) (?:hypothesis|classifier|predictor|model)"
    r"|(?:learner|algorithm|ERM) (?:outputs|returns|picks|chooses)(?: an?| the)?(?: hypothesis)?)\s*$",
    re.IGNORECASE,
)
LEARNED_AFTER = re.compile(
    rf"\s*(?:(?:be|is|denotes?) (?:an?|the) (?:[\w’'-]+ ){{0,2}}(?:{_LEARNED})"
    r"|(?:which )?depends on the (?:data|sample|training))",
    re.IGNORECASE,
)
NAMING = re.compile(r"\b(?:let|call|denot|writ|name|sei|soit|sea)|记|设|令|ให้|пусть", re.IGNORECASE)
FROM_DATA = re.compile(
    r"\btrain(?:s|ed|ing on)?\b|\bfit(?:s|ted)\b|\blearn(?:s|ed|t|er)\b|\b(?:returns|outputs)\b"
    r"|after (?:look|see|observ|inspect)|(?:best|smallest|lowest|largest|highest) [\w ]{0,20}"
    r"(?:empirical|training|sample|validation|observed|score)"
    r"|训练得到|学到的|输出的|看过|trainiert|entrenad|entraîné|обучен",
    re.IGNORECASE,
)
BEFORE_DATA = re.compile(
    r"\b(?:fix\w*|before|in advance|independent\w*|frozen|fresh|held.?out|target|any|arbitrary|bad)\b"
    r"|固定|无关|独立",
    re.IGNORECASE,
)
_ARRAY = r"matri(?:x|ces|zen|z)|vectors?|vektor(?:en)?|vecteurs?|матриц\w+|вектор\w*|矩阵|向量"
ARRAY_BEFORE = re.compile(rf"(?:{_ARRAY})\s*$", re.IGNORECASE)
ARRAY_AFTER = re.compile(
    rf"\s*(?:be|is|are|seien|sei|为|是)\s*(?:(?:an?|two|real|square|symmetric|unit|eine?) )*(?:{_ARRAY})",
    re.IGNORECASE,
)
FIXED_BEFORE = re.compile(r"(?:constants?|konstanten?|constantes?|常数)\s*$", re.IGNORECASE)
FIXED_AFTER = re.compile(r"\s*(?:be|is|are) (?:an? )?(?:\w+ )?(?:constants?|deterministic)\b", re.IGNORECASE)
JOINING = (FOR_ALL, IF, WHERE, AND, OR, SO, IMPLIES, IFF, BECAUSE)
