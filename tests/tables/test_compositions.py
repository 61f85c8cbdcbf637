import pytest

from isopleth.errors import InputError
from tests.tables.sheets import percent, read


@pytest.mark.parametrize("word", ["Bal.", "bal", "rem.", "balance", "BALANCE", "余量"])
def test_the_balance_is_what_the_rest_leaves(word):
    reading = read(f"Fe,Cr,Ni\n{word},18,8\n20,15,{word}", basis="wt")
    assert percent(reading) == [{"Cr": 18, "Fe": 74, "Ni": 8}, {"Cr": 15, "Fe": 20, "Ni": 65}]


def test_a_balance_without_a_column_and_its_pure_metal():
    reading = read("No,Mg,Li,UTS\n1,0.5,,200\n2,-,-,100\n3,0,0.4,300", basis="wt", balance="zn")
    assert percent(reading) == [{"Mg": 0.5, "Zn": 99.5}, {"Zn": 100}, {"Li": 0.4, "Zn": 99.6}]
    assert "There is nothing but Zn in row 3." in reading.assumptions


def test_rows_left_empty_to_mean_the_same_again_are_not_pure_metal():
    with pytest.raises(InputError, match="In row 3, no element has a content"):
        read("Cr,Zr,t (h),HV\n1,0.1,1,90\n,,2,120\n,,4,140", basis="wt", balance="Cu")


def test_a_sum_of_97_is_reported():
    reading = read("Al,Co,Ni\n10,40,50\n10,40,47\n20,40,40", basis="at")
    assert any("sum to 97 % in row 3" in said for said in reading.assumptions)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("Al,Co,Ni\n10,40,50\n10,40,5\n20,40,40", "row 3, the elements total 55 %"),
        ("Fe,Cr,Ni\nbal,18,8\nbal,bal,8", "row 3, two elements are marked as the balance"),
        ("Fe,Cr,Ni\nbal,18,8\nbal,60,50", "row 3, the other elements exceed 100"),
        ("Fe (wt.%),Cr (at.%)\n80,20", "mix at.% and wt.%"),
        ("Fe,Cr,Chromium\nbal,9,9", "both give Cr"),
        ("Alloy,HV\nCoCrNi,200\nAZ91,70\nNiTi,250", "Column 'Alloy', row 3: 'AZ91' gives no composition"),
        ("Alloy,T,HV\nCoCrNi,1,200\n,2,70\nNiTi,3,250", "row 3: the alloy's name is blank"),
    ],
)
def test_a_composition_that_cannot_be_names_its_place(sheet, cause):
    with pytest.raises(InputError, match=cause):
        read(sheet, basis="wt")


@pytest.mark.parametrize(
    ("sheet", "options", "question"),
    [
        ("Al,Ni\n10,90\n20,80", {}, "at.% or in wt.%"),
        ("Al,Ni\n0.1,0.9\n0.2,0.8", {}, "at.% or in wt.%"),
        ("Alloy,T\nTi-6Al-4V,300\nNiTi,400", {}, "'Ti-6Al-4V' in at.% or in wt.%"),
        ("Al (at.%),Ni (at.%)\n10,90", {"basis": "wt"}, "The sheet says at.%"),
        ("Cr,Ni\n18,8\n17,12", {"basis": "wt"}, "--balance"),
    ],
)
def test_what_the_sheet_does_not_say_is_asked(sheet, options, question):
    reading = read(sheet, **options)
    with pytest.raises(InputError, match=question):
        reading.settled()


@pytest.mark.parametrize(
    ("header", "basis"),
    [
        ("C (wt.%),W (wt.%),Fe (wt.%)", "wt"),
        ("wt% C,wt% W,wt% Fe", "wt"),
        ("C_wt,W_wt,Fe_wt", "wt"),
        ("C_at,W_at,Fe_at", "at"),
        ("x_C,x_W,x_Fe", "at"),
        ("w(C)/%,w(W)/%,w(Fe)/%", "wt"),
        ("C content [mass%],W content [mass%],Fe content [mass%]", "wt"),
        ("碳 (wt%),钨 (wt%),铁 (wt%)", "wt"),
        ("Carbon at%,Tungsten at%,Iron at%", "at"),
    ],
)
def test_headers_name_an_element_and_its_basis(header, basis):
    reading = read(f"{header}\n1.125,6,92.875").settled()
    assert (percent(reading), reading.layout.basis) == ([{"C": 1.125, "Fe": 92.875, "W": 6}], basis)


def test_parts_per_million_fractions_and_molar_ratios():
    assert percent(read("Ti,Al,O (ppm)\nbal,6,1300", basis="wt")) == [{"Al": 6, "O": 0.13, "Ti": 93.87}]
    assert percent(read("Al,Ni\n0.25,0.75", basis="at")) == [{"Al": 25, "Ni": 75}]
    assert percent(read("Al,Co,Ni\n0.5,1,1\n2,1,1").settled())[0] == {"Al": 20, "Co": 40, "Ni": 40}
    assert percent(read("Al (molar ratio),Ni (molar ratio)\n0.5,1.5").settled()) == [{"Al": 25, "Ni": 75}]


@pytest.mark.parametrize("header", ["HV", "YS", "B2", "No.", "Ms", "CR (%)", "RA%", "RE", "V (mm/s)", "P (W)", "cs"])
def test_what_only_looks_like_an_element_is_none(header):
    assert percent(read(f"Cu,Ni,Si,{header}\nbal,3,1,40\nbal,2,1,20", basis="wt"))[0] == {"Cu": 96, "Ni": 3, "Si": 1}


def test_rare_earths_together_are_a_content_of_their_own():
    reading = read("Mg,Al,RE,Y\nbal,4,,1\nbal,0,3,4", basis="wt")
    assert percent(reading)[0] == {"Al": 4, "Mg": 95, "Y": 1}
    assert reading.samples.values["RE"].tolist() == [0, 3]
    assert "'RE' names no single element" in " ".join(reading.assumptions)


def test_a_symbol_that_stands_apart_is_reported():
    reading = read("Fe,Cr,Process,V\nbal,18,weld,24", basis="wt")
    assert "'V' is not taken for an element" in " ".join(reading.assumptions)
    assert percent(read("Fe,Cr,Process,C\nbal,18,weld,0.2", basis="wt"))[0]["C"] == 0.2


def test_as_is_arsenic_only_where_it_is_no_austenite_start():
    assert "As" not in percent(read("Ti,Ni,As,Af\nbal,50,40,60", basis="at"))[0]
    assert "As" not in percent(read("Ti,Ni,As\n50,50,40\n49,51,10", basis="at"))[0]
    assert percent(read("Cu,Sn,As\n95,4,1", basis="wt"))[0]["As"] == 1


def test_a_symbol_in_the_wrong_case_counts_where_the_sum_needs_it():
    assert percent(read("Co,Cr,NI\n30,30,40", basis="at")) == [{"Co": 30, "Cr": 30, "Ni": 40}]


def test_of_nominal_and_analysed_contents_the_nominal_count():
    reading = read("ID,EDS (at.%),,Nominal (at.%),\n,Al,Ni,Al,Ni\n1,9.5,90.5,10,90")
    assert percent(reading) == [{"Al": 10, "Ni": 90}]
    assert reading.used == ["Nominal (at.%) Al", "Nominal (at.%) Ni"]


def test_columns_come_before_names_which_are_checked_against_them():
    sheet = "Alloy,Ni,Ti\nNiTi,50,50\nNi3Ti,25,75"
    assert "differs from the element columns by over 2 % in row 3" in " ".join(read(sheet, basis="at").assumptions)
    assert percent(read(sheet, formula="Alloy"))[1] == {"Ni": 75, "Ti": 25}


@pytest.mark.parametrize("basis", ["at", "wt"])
def test_names_alone_give_the_composition(basis):
    assert percent(read("Alloy,T\nTi-48Al,300\nPure Ti,400", basis=basis).settled()) == [
        {"Al": 48, "Ti": 52},
        {"Ti": 100},
    ]


def test_names_that_give_no_composition_are_explained():
    reading = read("Alloy,x\nAlxCoCrFeNi,0\nAlxCoCrFeNi,0.5")
    assert reading.samples.compositions is None
    assert any("a letter in place of an amount" in said for said in reading.assumptions)


def test_rows_of_one_composition_share_a_group_however_they_are_written():
    sheet = """
        Alloy,T,doi
        Al0.5CoCrFeNi,1,a
        Al11.1Co22.2Cr22.2Fe22.2Ni22.2,2,b
        NiTi,3,c
        CuZn,4,c
        CoNi,5,
        FeNi,6,
    """
    assert read(sheet).groups.tolist() == [0, 0, 1, 2, 3, 4]
    assert read(sheet, group="doi").groups.tolist() == [0, 0, 1, 1, 2, 3]
    assert read("x,z\n1,2\n1,3\n1,2").groups.tolist() == [0, 1, 0]


def test_rows_without_a_name_are_called_by_their_contents_in_the_sheets_own_basis():
    sheet = "Fe,Cr,C\nBal.,12,0.2\nBal.,18,0"
    assert read(sheet, basis="wt").labels == ["Fe-12Cr-0.2C (wt.%)", "Fe-18Cr (wt.%)"]
    assert read(sheet, basis="at").labels == ["Fe87.8Cr12C0.2", "Fe82Cr18"]
