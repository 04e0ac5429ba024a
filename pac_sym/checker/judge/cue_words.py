"""The words that tell what a formula is for, by kind and language. Phrases are separated by `|`.

In a script with spaces a phrase matches whole words, and one that ends in `*` matches the start of a word.
"""

CUE_WORDS: dict[str, dict[str, str]] = {
    # What follows is taken, not claimed.
    "suppose": {
        "en": "let|letting|suppose|supposing|assum*|if|when|whenever|where|with|for|given|fix|set|setting"
        "|put|putting|take|taking|choos*|choice|pick*|defin*|denot*|write|writing|call|such that|want"
        "|requir*|ask*|case|consider|start*|plug*|substitut*|on the event|provided|as long as|unless"
        "|satisfying|obeys|there are|there is|suffic*|enough|need|wanting",
        "zh": "令|设|假设|假定|如果|若|当|对于|对任意|对所有|任意|其中|记|定义|取|固定|给定|满足|使得|考虑"
        "|只要|要求|代入",
        "th": "ให้|กำหนด|สมมติ|ถ้า|หาก|เมื่อ|โดยที่|ที่|ซึ่ง|สำหรับ|นิยาม|พิจารณา|ต้องการให้|ถ้าเราให้|แทนค่า",
        "de": "sei|seien|angenommen|wenn|falls|für|mit|wobei|setze*|wähle*|definier*|bezeichne*|hat|gegeben"
        "|einsetz*",
        "es": "sea|sean|supon*|si|cuando|donde|para|con|dado|dada|defin*|tom*|elegi*|fij*|tal que|consider*"
        "|sustitu*",
        "fr": "soit|soient|suppos*|si|lorsque|où|pour|avec|posons|posant|on pose|défini*|notons|prenons"
        "|choisi*|tel que|telle que|substitu*",
        "ru": "пусть|предполож*|если|когда|где|для|при|положим|обознач*|определ*|возьм*|выбер*|рассмотрим"
        "|подстав*",
    },
    # The cues of that kind that are firm enough to make a display a hypothesis.
    "define": {
        "en": "let|suppose|assum*|if|where|set|setting|put|take|choose|pick|defin*|denot*|write|such that"
        "|want|requir*|provided|as long as|satisfying|suffic*|need|when|whenever|given by",
        "zh": "令|设|假定|如果|若|其中|记|定义|取|满足|使得|只要",
        "th": "กำหนดให้|สมมติ|นิยาม|โดยที่|ต้องการให้",
        "de": "sei|seien|angenommen|wenn|falls|wobei|setze*|wähle*|definier*",
        "es": "sea|sean|supon*|si|donde|defin*|tal que",
        "fr": "soit|soient|suppos*|si|où|posons|on pose|défini*|tel que|telle que",
        "ru": "пусть|предполож*|если|где|положим|обознач*|определ*",
    },
    "introduce": {
        "en": "let",
        "zh": "令|设",
        "th": "ให้",
        "de": "sei|seien",
        "es": "sea|sean",
        "fr": "soit|soient",
        "ru": "пусть",
    },
    "or": {"en": "or|either", "zh": "或|或者", "th": "หรือ", "de": "oder", "es": "o", "fr": "ou", "ru": "или"},
    "and": {"en": "and", "zh": "且|和", "th": "และ", "de": "und", "es": "y", "fr": "et", "ru": "и"},
    # What follows is drawn from what came before.
    "conclude": {
        "en": "then|hence|thus|therefore|so|whence|gives|giving|get|gets|we have|we do have|obtain*|yield*"
        "|implies|imply|follows|shows|we find|we see|becomes|consequently|conclude|leads to|equivalent*"
        "|the same as asking for|i.e.|that is|rearrang*|solving|holds|continue with|satisfies",
        "zh": "则|那么|所以|因此|于是|故|从而|可得|得到|得|即|也就是|有|可知|推出|成立|这时|代进去",
        "th": "ดังนั้น|จะได้|ได้ว่า|ก็จะได้|แสดงว่า|นั่นคือ|ซึ่งจะทำให้|จะเหลือ|ได้เป็น|บอกว่า|สรุป|จะมี|เราจึง",
        "de": "dann|also|daher|somit|damit|folgt|gilt|liefert|ergibt|erhalten|außerdem",
        "es": "entonces|luego|por lo tanto|por tanto|así|obtenemos|tenemos|se tiene|implica|se sigue",
        "fr": "alors|donc|ainsi|d'où|on obtient|on a|implique|donne|il vient",
        "ru": "тогда|то|следовательно|значит|поэтому|отсюда|получ*|имеем|следует|откуда",
    },
    # What follows is claimed, but comes from elsewhere.
    "recall": {
        "en": "by|since|because|recall*|note that|notice|observe|using|used|we use|we know|known|fact"
        "|quote|inequality"
        "|means",
        "zh": "因为|由于|注意|根据|已知|又|利用",
        "th": "เนื่องจาก|เพราะ|สังเกต",
        "de": "da|weil|wegen|bekanntlich",
        "es": "como|ya que|puesto que|porque|recordemos|notemos|usando",
        "fr": "comme|car|puisque|rappelons",
        "ru": "так как|поскольку|заметим|вспомним",
    },
    # Straight after a formula, these bring a condition on it.
    "proviso": {
        "en": "where|for|whenever|if|when|provided|with|valid for|as long as|which holds for|since|because"
        "|as",
        "zh": "其中|这里|当",
        "th": "เมื่อ|โดยที่|สำหรับ",
        "de": "für|wobei|falls|wenn|mit",
        "es": "donde|para|si|cuando|con",
        "fr": "où|pour|si|lorsque|avec",
        "ru": "где|для|если|при",
    },
    # The formula is a goal or a question, or is denied: it is no fact, and to be false is no slip.
    "withhold": {
        "en": "to show|to prove|show that|prove that|will show|whether|not true|not hold|not have|not imply"
        "|goal|our aim|to establish|we claim|to be proved|to be shown|is false|be false|are false|wrong to"
        "|incorrect|fails|contradict*|tempt*|conjectur*|hope|would like|neither",
        "zh": "要证|需证|欲证|只需证|是否|不成立|不一定|矛盾",
        "th": "จะแสดง|ไม่จริง",
        "de": "zu zeigen|zeigen sie|ob|falsch|widerspruch",
        "es": "demostrar|probar que|falso|contradicción",
        "fr": "montrer|montrons|faux|contradiction",
        "ru": "доказать|докажем|покажем|неверно|противореч*",
    },
    # The words restrict the symbols in a way that no formula shows.
    "hedge": {
        "en": "sufficiently|large|small|enough|approximately|roughly|without loss|wlog|constant*"
        "|asymptotic*|some|suitabl*|appropriate*|optimal|maximi*|minimi*|solution|root|at most|at least"
        "|even|odd",
        "zh": "足够|充分|近似|不妨|常数|某|适当|最优|至多|至少",
        "th": "มากพอ|เพียงพอ|ประมาณ|ค่าคงที่",
        "de": "hinreichend|genügend|ungefähr|konstante*|geeignet*|gerade|ungerade",
        "es": "suficientemente|aproximadamente|constante*|algún|alguna",
        "fr": "suffisamment|assez|environ|constante*|certain*",
        "ru": "достаточно|примерно|констант*|некотор*",
    },
    # The formula is about one outcome, or one index.
    "particular": {
        "en": "with probability|high probability|probability at least|w.p|w.h.p|except|event|outside|if"
        "|when|whenever|case|such that|some|exist*|there is|first|last"
        "|largest|smallest|index|unless",
        "zh": "概率|事件|如果|若|当|存在|某|使得",
        "th": "ความน่าจะเป็น|เหตุการณ์|ถ้า|หาก|บาง",
        "de": "wahrscheinlichkeit|ereignis|wenn|falls|existiert|es gibt",
        "es": "probabilidad|evento|si|cuando|existe*|tal que",
        "fr": "probabilité|événement|si|lorsque|existe*|tel que",
        "ru": "вероятност*|событи*|если|когда|существу*",
    },
    # A case begins, and then is left behind.
    "case": {
        "en": "if|when|whenever|case",
        "zh": "如果|若|当",
        "th": "ถ้า|หาก",
        "de": "wenn|falls|fall",
        "es": "si|cuando|caso",
        "fr": "si|lorsque|cas",
        "ru": "если|когда|случа*",
    },
    "otherwise": {
        "en": "otherwise|else|if not|in general|conversely|general case|other case",
        "zh": "否则|反之|一般地|一般情",
        "th": "มิฉะนั้น|ไม่เช่นนั้น|โดยทั่วไป",
        "de": "sonst|andernfalls|im allgemeinen",
        "es": "en otro caso|en general|de lo contrario",
        "fr": "sinon|en général",
        "ru": "иначе|в общем случае",
    },
    "independent": {
        "en": "independent|independently|i.i.d|iid",
        "zh": "独立",
        "th": "อิสระ",
        "de": "unabhängig*",
        "es": "independiente*",
        "fr": "indépendant*",
        "ru": "независим*",
    },
    "identical": {
        "en": "i.i.d|iid|identically|same distribution|same law|copies|draws from|drawn from|samples from",
        "zh": "同分布",
        "th": "การแจกแจงเดียวกัน",
        "de": "identisch|kopien",
        "es": "idénticamente|copias",
        "fr": "identiquement|même loi|copies",
        "ru": "одинаково распредел*",
    },
    "bernoulli": {
        "en": "bernoulli|zero-one|0-1 loss*|coin flips|coin tosses|indicator variable*|indicator random"
        "|indicators|0-1 random|0/1 random",
        "zh": "伯努利",
        "th": "แบร์นูลลี",
        "ru": "бернулли*",
    },
    "signs": {
        "en": "rademacher variable*|rademacher random|rademacher sign*|random signs|uniform signs|fair signs",
        "zh": "rademacher 随机变量|拉德马赫随机变量",
        "de": "rademacher-variable*",
        "fr": "variables de rademacher",
    },
    "being": {
        "en": "is|are|be|denote|denotes",
        "zh": "是|为",
        "th": "เป็น",
        "de": "ist|sind|eine|ein",
        "es": "es|son|un|una",
        "fr": "est|sont|un|une",
    },
    "integer": {
        "en": "integer|integers|whole number|natural number",
        "zh": "整数",
        "th": "จำนวนเต็ม",
        "de": "ganze zahl|natürliche zahl",
        "es": "entero",
        "fr": "entier",
        "ru": "целое",
    },
    "positive": {"en": "positive", "zh": "正数|正整数|正实数", "de": "positiv*", "es": "positivo|positiva"},
    "non-negative": {
        "en": "non-negative|nonnegative",
        "zh": "非负",
        "th": "ไม่เป็นลบ",
        "de": "nichtnegativ*|nicht-negativ*",
        "ru": "неотрицательн*",
    },
    # These end the words before a formula that says something of the sentence's subject.
    "with": {
        "en": "with|and|where",
        "zh": "且|满足",
        "de": "mit|und",
        "es": "con|y",
        "fr": "avec|et",
        "ru": "с|и",
    },
    "mean": {
        "en": "with mean|has mean|have mean|and mean|common mean|of mean|with expectation|and expectation",
        "zh": "均值为|期望为",
        "de": "mit erwartungswert",
        "es": "con media|de media",
        "fr": "de moyenne|d'espérance",
        "ru": "со средним",
    },
    "variance": {
        "en": "with variance|has variance|have variance|and variance|common variance|finite variance",
        "zh": "方差为",
        "de": "mit varianz|und varianz",
        "es": "y varianza|con varianza",
        "fr": "de variance",
        "ru": "дисперсией",
    },
    "average": {
        "en": "the mean of|the average of|an average of|the sample mean of|the empirical mean of",
        "de": "der mittelwert von",
        "es": "la media de|el promedio de",
        "fr": "la moyenne de",
    },
    "copies": {
        "en": "copies of|distributed as|distributed like",
        "de": "kopien von",
        "es": "copias de",
        "fr": "copies de",
    },
    "uniform": {
        "en": "uniform on|uniform in|uniform over|uniformly from|uniformly in|uniformly on"
        "|uniformly distributed on"
        "|uniformly distributed over|uniformly at random from",
        "de": "gleichverteilt auf",
        "es": "uniformes en",
        "fr": "uniformes sur",
    },
    "within": {
        "en": "values in|valued in|lie in|lies in|lying in|variables in|variable in|bounded in|supported on"
        "|supported in|numbers in|are in|is in|value in",
        "zh": "取值于|取值在",
        "th": "ในช่วง|มีค่าใน",
        "de": "werten in",
        "es": "valores en",
        "fr": "valeurs dans",
        "ru": "значениями в",
    },
    "every": {
        "en": "for all|for every|for each|for any|every|each|all",
        "zh": "所有|任意|每",
        "th": "ทุก",
        "de": "alle|jede*",
        "es": "todo|toda|cada",
        "fr": "tout|tous|chaque",
        "ru": "всех|любо*|кажд*",
    },
    "dependent": {
        "en": "not|would|were|pairwise|wise|conditionally|dependent|independent of|without",
        "zh": "不独立|两两|条件独立|不一定|不相互",
        "th": "ไม่เป็นอิสระ",
        "de": "nicht|paarweise",
        "es": "no|a pares|dos a dos",
        "fr": "pas|deux à deux",
        "ru": "не|попарно",
    },
    # The document has a norm that comes from no inner product.
    "other-norm": {
        "en": "any norm|arbitrary norm|general norm|some norm|a norm on|dual norm|normed|banach|max norm"
        "|maximum norm|sup norm|supremum norm|sup-norm|infinity norm|absolute values|operator norm"
        "|largest absolute",
        "zh": "任意范数|对偶范数|无穷范数",
        "de": "beliebige norm|maximumsnorm|supremumsnorm",
        "es": "norma cualquiera|norma dual",
        "fr": "norme quelconque|norme duale",
        "ru": "произвольная норма|двойственн*",
    },
    "euclidean": {
        "en": "euclidean|hilbert",
        "zh": "欧氏|欧几里得",
        "de": "euklid*",
        "es": "euclid*",
        "fr": "euclid*",
        "ru": "евклид*",
    },
    # A claim about one index, which is not to be cited at another.
    "one-index": {
        "en": "some|one of|say|pigeonhole|at least one|exist*|there is|such that|first|last|largest"
        "|smallest|best|optimal|worst|winner|winning",
        "zh": "存在|某|使得|最",
        "th": "บาง|ที่สุด",
        "de": "existiert|es gibt|beste*|größte*|kleinste*",
        "es": "existe*|algún|mejor|mayor|menor",
        "fr": "existe*|meilleur*|plus grand*|plus petit*",
        "ru": "существу*|лучш*|наибольш*|наименьш*",
    },
    "next-case": {
        "en": "case 2|case 3|case 4|case ii|case iii|case b|case c|second case|third case|last case"
        "|remaining",
        "zh": "情形二|情况二|情形 2|情况 2|其余",
        "de": "fall 2|fall 3|zweite* fall",
        "es": "caso 2|caso 3|segundo caso",
        "fr": "cas 2|cas 3|second cas|deuxième cas",
        "ru": "случай 2|случай 3",
    },
    # Anywhere near a formula, these say that it is shown as a mistake.
    "denial": {
        "en": "erratum|errata|misprint|typo|true or false|wrong way|is wrong|are wrong|was wrong"
        "|a mistake to"
        "|common mistake|fallacy|should read|is false|not true",
        "zh": "勘误|是错的|错误的写法|判断对错",
        "th": "ไม่ถูกต้อง|จริงหรือเท็จ",
        "de": "druckfehler|wahr oder falsch|ist falsch",
        "es": "errata|verdadero o falso|es falso|es falsa",
        "fr": "erratum|vrai ou faux|est faux|est fausse",
        "ru": "опечатк*|верно ли|неверно",
    },
    # After a name, these give it a new meaning.
    "renaming": {
        "en": "denotes|now denotes|stands for|now stands for|will denote|now means|is now|counts",
        "zh": "表示|现在表示",
        "de": "bezeichnet",
        "es": "denota",
        "fr": "désigne",
        "ru": "обозначает",
    },
    "unrestricted": {
        "en": "any positive|any real|however large|arbitrarily large|may exceed|may well exceed|can exceed"
        "|not necessarily|need not",
    },
    "count": {
        "en": "the number of|a count",
        "zh": "个数|次数|数量",
        "th": "จำนวน",
        "de": "die anzahl|anzahl",
        "es": "el número de",
        "fr": "le nombre de",
    },
    "chance": {
        "en": "the probability|a probability|the fraction|the chance|the proportion",
        "de": "die wahrscheinlichkeit",
        "es": "la probabilidad",
        "fr": "la probabilité",
    },
    "centred": {
        "en": "mean zero|zero mean|zero-mean|mean-zero|centred|centered",
        "zh": "均值为零|零均值",
        "de": "zentriert*",
        "es": "centrada*|media cero",
        "fr": "centrée*",
        "ru": "центрирован*",
    },
    "binary-log": {
        "en": "base 2|base two|base-2|binary logarithm*|are binary|in bits",
        "zh": "以2为底|以 2 为底",
        "de": "basis 2",
        "ru": "основанию 2",
    },
    # These open a line of text that has no markup for its structure.
    "theorem": {
        "en": "theorem|lemma|corollary|proposition|claim",
        "zh": "定理|引理|推论|命题",
        "th": "ทฤษฎีบท|บทตั้ง|บทแทรก",
        "de": "satz|korollar",
        "es": "teorema|lema|corolario|proposición",
        "fr": "théorème|lemme|corollaire",
        "ru": "теорема|лемма|следствие|утверждение",
    },
    "proof": {
        "en": "proof",
        "zh": "证明",
        "th": "พิสูจน์|บทพิสูจน์",
        "de": "beweis",
        "es": "demostración|prueba",
        "fr": "preuve|démonstration",
        "ru": "доказательство",
    },
    "end-of-proof": {"en": "qed|q.e.d|∎|□", "zh": "证毕", "th": "จบการพิสูจน์", "ru": "ч.т.д"},
}
