import pytest

from bayeskata.language import Refusal
from bayeskata.readers.roster import Person, load_roster


@pytest.mark.parametrize(
    ("content", "students"),
    [
        ("name\nAwa Diop\nAwa Diop\n", [Person("Awa Diop")] * 2),
        ("Licence 2\n\nNom;Prénom;Matricule\nDiop;Awa;007\n", [Person("Awa Diop", "007")]),
        ('Identifier,Full name,Grade\n"P 1","Diop, Awa",\n', [Person("Diop, Awa", "P 1")]),
        ("first_name,last_name\n Awa , Diop\n", [Person("Awa Diop")]),
        ("N° étudiant;NOM;Prénom(s)\n7;Diop;Awa\n", [Person("Awa Diop", "7")]),
        ("Code Apogée;Nom & Prénom(s)\n7;Diop Awa\n", [Person("Diop Awa", "7")]),
        ("num_etudiant;NOMS ET PRENOMS\n7;Diop Awa\n", [Person("Diop Awa", "7")]),
        ("N°;Nom de l'étudiant(e)\n1;Diop Awa\n", [Person("Diop Awa")]),
        ("id\n12\n", [Person("", "12")]),
    ],
)
def test_rosters(tmp_path, content, students):
    (tmp_path / "r.csv").write_text(content, "cp1252")
    assert load_roster(tmp_path / "r.csv")[0] == students


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Awa Diop\nIbou Fall\n", "must be a heading"),
        ("nom;matricule\nAwa;2,02401E+11\n", "line 2: The spreadsheet has rounded"),
        ("name\n", "no student"),
        ("name\nAwa\n---\n", "line 3: This row has no name"),
        ("name,id\nAwa,1\nIbou,1\n", "line 3: The id 1 is already on line 2"),
        ("name,group\nAwa,A\n,B\n", "line 3: This row has no name"),
    ],
)
def test_bad_rosters(tmp_path, content, cause):
    (tmp_path / "r.csv").write_text(content, "utf-8")
    with pytest.raises(Refusal, match=cause):
        load_roster(tmp_path / "r.csv")
