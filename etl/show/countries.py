"""The names of the countries that players have been born in. Any other is shown by its code."""

_NAMES = """
    AUS Australia, AUT Austria, BEL Belgium, BGR Bulgaria, BHS Bahamas, BLR Belarus, BRA Brazil,
    BRN Brunei, CAN Canada, CHE Switzerland, CHN China, CZE Czechia, DEU Germany, DNK Denmark,
    ESP Spain, EST Estonia, FIN Finland, FRA France, GBR United Kingdom, HRV Croatia, HTI Haiti,
    HUN Hungary, IDN Indonesia, IRL Ireland, ISR Israel, ITA Italy, JAM Jamaica, JPN Japan,
    KAZ Kazakhstan, KOR South Korea, LBN Lebanon, LTU Lithuania, LVA Latvia, MEX Mexico,
    NGA Nigeria, NLD Netherlands, NOR Norway, POL Poland, PRY Paraguay, ROU Romania, RUS Russia,
    SRB Serbia, SVK Slovakia, SVN Slovenia, SWE Sweden, THA Thailand, TWN Taiwan, TZA Tanzania,
    UKR Ukraine, USA United States, UZB Uzbekistan, VEN Venezuela, ZAF South Africa
"""

COUNTRIES = {entry[:3]: entry[4:] for entry in map(str.strip, _NAMES.split(","))}
