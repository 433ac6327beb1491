//! Tables as people save them, and as they get them wrong.

use madang_content::table::{self, CellRef, Encoding, Table, TableError};
use rust_xlsxwriter::{Chart, ChartType, ExcelDateTime, Format, Formula, Workbook, Worksheet, XlsxError};
use std::io::{Cursor, Read, Write};
use std::path::Path;
use std::time::Instant;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const CLEAN: &str = "name,cast_time,values.damage,melee\nslash,1.5s,0.25,true\nbolt,,1500,false\n";
const ROWS: [&str; 2] =
    ["name=slash cast_time=1.5s values.damage=0.25 melee=true", "name=bolt values.damage=1500 melee=false"];

#[derive(Debug)]
struct Outcome {
    tables: Vec<Table>,
    errors: Vec<TableError>,
}

impl Outcome {
    fn of(name: &str, bytes: impl AsRef<[u8]>, encoding: Encoding) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(name), bytes).unwrap();
        let (tables, errors) = table::read(&folder.path().join(name), encoding);
        Self { tables, errors }
    }

    fn rows(&self) -> Vec<String> {
        let rows = self.tables.iter().flat_map(|table| table.rows.iter().map(move |row| (table, row)));
        rows.map(|(table, row)| {
            let cells =
                row.cells.iter().map(|cell| format!("{}={}", table.columns[cell.column].header, cell.text));
            cells.collect::<Vec<_>>().join(" ")
        })
        .collect()
    }

    /// Each error, written as `Sheet!C7: message; remedy`, has the place and the words given for it.
    #[track_caller]
    fn has_errors(self, expected: &[(&str, &str)]) -> Self {
        assert_eq!(self.errors.len(), expected.len(), "{:#?}", self.errors);
        for (error, &(place, words)) in self.errors.iter().zip(expected) {
            let sheet = error.sheet.as_ref().map_or(String::new(), |sheet| format!("{sheet}!"));
            assert_eq!(sheet + &error.at.map_or(String::new(), |at| at.to_string()), place, "{error:?}");
            assert!(format!("{}; {}", error.message, error.remedy).contains(words), "{error:?}");
        }
        self
    }

    #[track_caller]
    fn clean_rows(self) -> Vec<String> {
        self.has_errors(&[]).rows()
    }
}

fn csv(bytes: impl AsRef<[u8]>) -> Outcome {
    Outcome::of("skills.csv", bytes, Encoding::default())
}

fn xlsx(bytes: impl AsRef<[u8]>) -> Outcome {
    Outcome::of("skills.xlsx", bytes, Encoding::default())
}

fn workbook(fill: impl FnOnce(&mut Worksheet) -> Result<&mut Worksheet, XlsxError>) -> Vec<u8> {
    let mut workbook = Workbook::new();
    fill(workbook.add_worksheet()).unwrap();
    workbook.save_to_buffer().unwrap()
}

/// With its first sheet's XML edited, for what the writer will not produce.
fn edited(workbook: &[u8], edit: impl Fn(&str) -> String) -> Vec<u8> {
    let mut source = ZipArchive::new(Cursor::new(workbook)).unwrap();
    let mut target = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..source.len() {
        let (mut part, mut xml) = (source.by_index(index).unwrap(), String::new());
        part.read_to_string(&mut xml).unwrap();
        let name = String::from_utf8(part.name_raw().to_vec()).unwrap();
        let xml = if name.ends_with("sheet1.xml") { edit(&xml) } else { xml };
        target.start_file(name, SimpleFileOptions::default()).unwrap();
        target.write_all(xml.as_bytes()).unwrap();
    }
    target.finish().unwrap().into_inner()
}

/// A table whose cell B2 holds `text`.
fn one_cell(separator: char, header: &str, text: &str) -> Outcome {
    csv(format!("name{separator}{header}\na{separator}\"{}\"\n", text.replace('"', "\"\"")))
}

fn one_workbook_cell(text: &str) -> Outcome {
    xlsx(workbook(|sheet| sheet.write_row(0, 0, ["name", "x"])?.write_row(1, 0, ["a", text])))
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn a_csv_file_reads_the_same_however_it_was_saved() {
    let german = "Name;Cast Time;Values.Damage;Melee\r\nslash;1,5s;0,250;WAHR\r\nbolt;;1,5E+03;FALSCH\r\n";
    for text in [
        CLEAN,
        CLEAN.trim_end(),
        &CLEAN.replace('\n', "\r\n"),
        &CLEAN.replace('\n', "\r"),
        &CLEAN.replace('\n', "\r\r\n"),
        &CLEAN.replace(',', "\t"),
        &CLEAN.replace(',', ";"),
        &CLEAN.replace(',', " ,\u{A0}"),
        &CLEAN.replace('\n', ",,\n,,,,\n\n"),
        &CLEAN.replace("true", "TRUE").replace("false", "False").replace("cast_time", "CAST-TIME"),
        &CLEAN.replace("slash", "\"slash\" ").replace(",1.5s", ", \"1.5s\""),
        &CLEAN.replace("bolt", "# Ranged,#REF!,\"1,5\",,,stray\nNAME,Cast time,values.damage,melee\nbolt"),
        &format!(",,,,\n,{}", CLEAN.replace('\n', "\n,")),
        &format!("\u{FEFF}\u{FEFF}{CLEAN}"),
        &format!("\"Skills; \"\"final\"\"\nversion\",#N/A\n\n{CLEAN}"),
        &format!("sep=|\n{}", CLEAN.replace(',', "|")),
        german,
        &format!("\u{FEFF}sep=;\r\n{german}"),
        &format!("Name, cost and so on;;;\r\n{german}"),
        "#,name,cast_time,values.damage,melee,# why\n1,slash,1.5s,.25,true,\"1,5\"\n2,,,,,idea\n3,bolt,,1500.00,false",
    ] {
        assert_eq!(csv(text).clean_rows(), ROWS, "{text:?}");
    }
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(csv(utf16(&CLEAN.replace(',', "\t"), bytes)).clean_rows(), ROWS);
    }
}

#[test]
fn short_rows_headings_and_empty_files_are_no_mistake() {
    assert_eq!(csv("x,name,y\n# Melee\n1,a\n").clean_rows(), ["x=1 name=a"]);
    assert_eq!(csv("name\na;b\n").clean_rows(), ["name=a;b"]);
    for empty in ["", "\u{FEFF}", "\r\n,,\r\n", "sep=;"] {
        assert_eq!(csv(empty).has_errors(&[]).tables, []);
    }
}

#[test]
fn cells_are_named_as_a_spreadsheet_names_them() {
    let names = [1, 26, 27, 702, 703, 16_384].map(|column| CellRef { row: 7, column }.to_string());
    assert_eq!(names, ["A7", "Z7", "AA7", "ZZ7", "AAA7", "XFD7"]);
    for line_end in ["\n", "\r\n", "\r"] {
        let text = "sep=,\n\nTitle\n,name,x\n\n\n,a,\"two\nlines\"\n\n,b,1".replace('\n', line_end);
        let table = &csv(text).has_errors(&[]).tables[0];
        let places = [table.columns[0].at, table.rows[0].cells[1].at, table.rows[1].cells[1].at];
        assert_eq!(places.map(|at| at.to_string()), ["B3", "C6", "C8"]);
        assert_eq!(table.rows[0].cells[1].text, "two\nlines");
    }
}

#[test]
fn one_run_finds_every_mistake_and_keeps_the_rest() {
    let text = "name,x,X,,y\na,1,2,3,4\n,5\n#REF!,6\nb,#DIV/0!,,,7\nc,1/5/2026\nname,y\n";
    let outcome = csv(text).has_errors(&[
        ("C1", "already in B1"),
        ("D2", "header in D1"),
        ("A3", "no name"),
        ("A4", "#REF!"),
        ("B5", "#DIV/0!"),
        ("B6", "date"),
        ("B7", "differs from the one in row 1"),
    ]);
    assert_eq!(outcome.rows(), ["name=a x=1 y=4", "name=b y=7", "name=c"]);
    csv("\n,id,x\n,a,1").has_errors(&[("B2", "no header row")]);
    csv("name,x\na,1,5").has_errors(&[("C2", "needs quotes")]);
}

#[test]
fn a_stray_quote_never_swallows_or_shifts_cells_in_silence() {
    for (rows, place) in [
        ("a,\"open\nb,2\n", "B2"),
        ("a,\"open\nb,\"2\"\n", "B2"),
        ("a,\"x \"\"y\"\"\",\"", "C2"),
        ("# note,\"open\nb,2\n", "B2"),
        ("a,“Hello, world”\n", "B2"),
        ("a, \"Hello, world\"\n", "B2"),
    ] {
        csv(format!("name,x,y\n{rows}")).has_errors(&[(place, "quote")]);
    }
    assert_eq!(csv("name,x,y\na,6\" nail,{ b = \"c\" }").clean_rows(), ["name=a x=6\" nail y={ b = \"c\" }"]);
}

#[test]
fn a_semicolon_table_may_use_decimal_commas() {
    for (typed, clean) in [
        ("1,5", "1.5"),
        ("−1,5s", "-1.5s"),
        ("1,5\u{A0}m/s", "1.5 m/s"),
        ("12,5\u{202F}%", "12.5%"),
        ("0,125", "0.125"),
        ("1,1250", "1.125"),
        ("1234,567", "1234.567"),
        ("2,00", "2"),
        (",5", "0.5"),
        ("1.234,5", "1234.5"),
        ("1.234.567", "1234567"),
        ("1\u{A0}234,5", "1234.5"),
        ("1,5E-03", "0.0015"),
        ("40 + 0,6 * caster.power", "40 + 0.6 * caster.power"),
        ("2 * (0,5 + x)", "2 * (0.5 + x)"),
        ("min(1, 5) * 0,5", "min(1, 5) * 0.5"),
        ("1,5, 2,5", "1.5, 2.5"),
        ("{ a = 1,5, b = \"1,5\" }", "{ a = 1.5, b = \"1,5\" }"),
    ] {
        assert_eq!(one_cell(';', "x", typed).clean_rows(), [format!("name=a x={clean}")]);
    }
}

#[test]
fn a_number_with_two_readings_is_refused_with_spellings_that_work() {
    let semicolon = ["1,500", "1.500", "1.125s", "min(1,5)", "[1,5]", "[1,5, 2]", "1,234.5", "100,200,300"];
    let elsewhere = ["1,5", "1,5s", "1,500", "1.234,5", "0,6 * x", "min(1,5)", "[1,5]", "1,5E+03"];
    for (separator, cells) in [(';', semicolon), (',', elsewhere), ('\t', elsewhere)] {
        for typed in cells {
            let outcome = one_cell(separator, "x", typed).has_errors(&[("B2", "more than one way")]);
            assert_eq!(outcome.rows(), ["name=a"]);
            for spelling in outcome.errors[0].remedy.split('`').skip(1).step_by(2) {
                one_cell(separator, "x", spelling).has_errors(&[]);
            }
        }
    }
    one_cell(';', "x", "1,500").has_errors(&[("B2", "`1500` or `1.5000`")]);
    one_workbook_cell("1,5").has_errors(&[("Sheet1!B2", "write `1.5`, or `1, 5` for separate numbers")]);
    assert_eq!(one_cell(',', "x", "1.500").clean_rows(), ["name=a x=1.5"]);
}

#[test]
fn values_are_cleaned_alike_in_every_kind_of_table() {
    let changed = [
        ("15 %", "15%"),
        ("x − 2", "x - 2"),
        ("1.5E+03", "1500"),
        ("1e3", "1000"),
        ("1’234.5", "1234.5"),
        ("0.30000000000000004", "0.3"),
        ("{ a\u{A0}= “b, c”, d = [„e“, ‘f’] }", "{ a = \"b, c\", d = [\"e\", 'f'] }"),
    ];
    let values = ["1.5", "min(1, 2)", "[10,20,30]", "[0.5,1.5]", "a, b", "1s,2s", "tier_1,2", "7 % 4", "007"];
    let codes = ["#00E100", "9007199254740993", "1.2.3", "{ a = \"\\\" “1,5”\" }"];
    let free_text = ["Hello, world", "Deals 1,5 damage", "1,000 coins", "It’s “fine”", "“Run”", "1,5초"];
    let kept = values.iter().chain(&codes).chain(&free_text).map(|&text| (text, text));
    for (typed, clean) in changed.into_iter().chain(kept) {
        for outcome in [one_cell(',', "x", typed), one_cell(';', "x", typed), one_workbook_cell(typed)] {
            assert_eq!(outcome.clean_rows(), [format!("name=a x={clean}")]);
        }
    }
}

#[test]
fn titles_and_descriptions_are_never_rewritten() {
    for header in ["title", "description", "title.ko"] {
        for text in ["1,5", "1,500", "TRUE", "15 %", "[“a”]"] {
            assert_eq!(one_cell(';', header, text).clean_rows(), [format!("name=a {header}={text}")]);
        }
    }
}

#[test]
fn korean_text_loads_once_its_encoding_is_named() {
    // The second syllable is one of those that CP949 adds to EUC-KR.
    let bytes = b"name,title\r\n\r\nsword,\xB0\xCB\x8C\x63\r\n";
    let cp949 = Encoding::named("CP949").unwrap();
    assert_eq!(Outcome::of("a.csv", bytes, cp949).clean_rows(), ["name=sword title=검똠"]);
    let outcome = csv(bytes).has_errors(&[("", "line 3 is not valid UTF-8")]);
    assert!(outcome.errors[0].remedy.contains("encoding = \"cp949\""));
    assert_eq!(Outcome::of("a.csv", "\u{FEFF}name\n검", cp949).clean_rows(), ["name=검"]);
    assert_eq!(Encoding::named("euc-KR"), Some(cp949));
    assert_eq!(Encoding::named("klingon"), None);
}

#[test]
fn tables_are_told_from_lock_files_and_other_formats_say_how_to_convert() {
    for name in ["a.csv", "b/a.TSV", "a.Xlsx", "a.xlsm", "a.xls", "a.ods"] {
        assert!(table::is_table(Path::new(name)), "{name}");
    }
    for name in ["b/~$a.xlsx", ".~lock.a.csv#", "._a.csv", "a.toml", "csv"] {
        assert!(!table::is_table(Path::new(name)), "{name}");
    }
    for name in ["a.xls", "a.ods"] {
        Outcome::of(name, "", Encoding::default()).has_errors(&[("", "save it as .xlsx")]);
    }
    xlsx(b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1").has_errors(&[("", "password")]);
    xlsx(CLEAN).has_errors(&[("", "damaged")]);
}

fn designers_workbook() -> Vec<u8> {
    let (bold, plain) = (Format::new().set_bold(), Format::new());
    workbook(|sheet| {
        sheet.merge_range(1, 2, 1, 5, "Skills", &bold)?;
        sheet.write_row(3, 2, ["Name", "Cast\ntime", "values.damage", "Melee", "# checked"])?;
        sheet.write_rich_string(4, 2, &[(&bold, "sl"), (&plain, "ash")])?.write(4, 3, " 1.5s")?;
        sheet.write_with_format(4, 4, 0.25, &Format::new().set_num_format("0%"))?.write(4, 5, true)?;
        sheet.write_with_format(
            4,
            6,
            ExcelDateTime::from_ymd(2026, 1, 5)?,
            &Format::new().set_num_format("d-mmm"),
        )?;
        sheet.write(6, 2, "bolt")?.write_blank(6, 3, &bold)?.write(6, 5, "FALSE")?;
        sheet.write(6, 4, Formula::new("=E5*6000").set_result("1500"))?.set_row_hidden(6)
    })
}

#[test]
fn a_workbook_gives_the_rows_of_a_clean_csv_file() {
    let outcome = xlsx(designers_workbook());
    assert_eq!(outcome.tables[0].rows[1].cells[1].at.to_string(), "E7");
    assert_eq!(outcome.clean_rows(), ROWS);
}

#[test]
fn a_workbooks_numbers_have_no_noise_or_exponent() {
    let numbers = [0.1 + 0.2, 10.1 - 10.0, 1.125, 1e-7, 1e15, -0.0, 1_234_567_890_123.0];
    let clean = ["0.3", "0.1", "1.125", "0.0000001", "1000000000000000", "0", "1234567890123"];
    let bytes = workbook(|sheet| sheet.write(0, 0, "name")?.write_column(1, 0, numbers));
    assert_eq!(xlsx(bytes).clean_rows(), clean.map(|text| format!("name={text}")));
}

#[test]
fn every_sheet_is_a_table_except_notes_charts_and_empty_ones() {
    let mut workbook = Workbook::new();
    for (name, first_cell) in [("Melee", "name"), ("# Ideas", "name"), ("Sums", "total"), ("Ranged", "name")]
    {
        workbook.add_worksheet().set_name(name).unwrap().write_column(0, 0, [first_cell, name]).unwrap();
    }
    workbook.add_worksheet();
    let mut chart = Chart::new(ChartType::Line);
    chart.add_series().set_values("Melee!$A$1:$A$2");
    workbook.add_chartsheet().insert_chart(0, 0, &chart).unwrap();
    let outcome = xlsx(workbook.save_to_buffer().unwrap()).has_errors(&[("Sums!A1", "sheet's name with #")]);
    assert_eq!(outcome.rows(), ["name=Melee", "name=Ranged"]);
    assert_eq!(outcome.tables[1].sheet.as_deref(), Some("Ranged"));
}

#[test]
fn inline_strings_and_formulas_are_read_as_they_were_saved() {
    let bytes = workbook(|sheet| sheet.write_row(0, 0, ["name", "w", "x", "y", "z"]));
    let row = r#"<row r="2"><c r="A2" t="inlineStr"><is><t>a</t></is></c><c r="B2"><f>1+1</f><v/></c>
        <c r="C2" t="e"><f>1/0</f><v>#DIV/0!</v></c><c r="D2" t="str"><f>""</f><v></v></c>
        <c r="E2" t="str"><f>2&amp;"s"</f><v>2s</v></c></row></sheetData>"#;
    let outcome = xlsx(edited(&bytes, |xml| xml.replace("</sheetData>", row)))
        .has_errors(&[("Sheet1!B2", "without its result"), ("Sheet1!C2", "#DIV/0!")]);
    assert_eq!(outcome.rows(), ["name=a z=2s"]);
}

#[test]
fn dates_merged_values_and_a_far_stray_cell_are_named() {
    let format = |code| Format::new().set_num_format(code);
    let bytes = workbook(|sheet| {
        sheet.write_row(0, 0, ["name", "x", "y"])?.write_column(1, 0, ["a", "b", "c"])?;
        sheet.write_with_format(1, 1, 46_027, &format("d-mmm"))?.write_with_format(
            1,
            2,
            0.06,
            &format("h:mm"),
        )?;
        sheet.merge_range(2, 1, 3, 1, "5s", &Format::new())?.merge_range(
            4,
            0,
            4,
            2,
            "# Later",
            &Format::new(),
        )?;
        sheet.write(1_048_575, 16_383, 1)
    });
    xlsx(bytes).has_errors(&[
        ("Sheet1!B2", "date or a time"),
        ("Sheet1!C2", "date or a time"),
        ("Sheet1!XFD1048576", "under no header"),
        ("Sheet1!B3", "merged"),
    ]);
}

#[test]
fn a_workbook_is_refused_by_its_declared_size_and_held_to_it() {
    let declaring = |size: u32| {
        let mut bytes = designers_workbook();
        let last_directory_entry = bytes.windows(4).rposition(|window| window == b"PK\x01\x02").unwrap();
        bytes[last_directory_entry + 24..][..4].copy_from_slice(&size.to_le_bytes());
        xlsx(bytes)
    };
    declaring(1 << 30).has_errors(&[("", "unpacks to more than 256 MiB")]);
    declaring(10).has_errors(&[("", "larger than its declared")]);
}

#[test]
fn files_beyond_the_limits_are_refused() {
    let file = tempfile::Builder::new().suffix(".csv").tempfile().unwrap();
    file.as_file().set_len((64 << 20) + 1).unwrap();
    assert!(table::read(file.path(), Encoding::default()).1[0].message.contains("larger than 64 MiB"));

    csv("1,1,1,1,1,1,1,1,1,1\n".repeat(200_001)).has_errors(&[("", "2000000 filled cells")]);
    let long = "x".repeat(32_000);
    let repeated = workbook(|sheet| sheet.write_column(0, 0, std::iter::repeat_n(long.as_str(), 2_100)));
    xlsx(repeated).has_errors(&[("", "64 MiB of text")]);

    let errors = csv(format!("name,x\n{}", ",1\n".repeat(1_005))).errors;
    assert_eq!((errors.len(), errors[1_000].message.as_str()), (1_001, "5 more mistakes are not listed"));
}

#[test]
fn a_damaged_workbook_is_refused_or_reads_the_same() {
    let (whole, mut rng) = (designers_workbook(), fastrand::Rng::with_seed(1));
    for _ in 0..300 {
        let mut bytes = whole.clone();
        assert!(!xlsx(&bytes[..rng.usize(..whole.len() - 22)]).errors.is_empty());
        bytes[rng.usize(..whole.len())] = rng.u8(..);
        let outcome = xlsx(bytes);
        assert!(!outcome.errors.is_empty() || outcome.rows() == ROWS, "{outcome:?}");
    }
}

#[test]
fn any_bytes_give_errors_or_rows_with_names() {
    let check = |outcome: Outcome| {
        for table in &outcome.tables {
            for row in &table.rows {
                assert!(row.cells.iter().any(|cell| table.columns[cell.column].header == "name"), "{row:?}");
                assert!(row.cells.iter().all(|cell| !cell.text.is_empty()), "{row:?}");
            }
        }
    };
    let pieces: Vec<_> =
        "name|\"|\"|,|;|\t|\n|\r| |\u{A0}|\u{FEFF}|1|500|.|E+|%|(|[|]|“|”|'|\\|−|#|검".split('|').collect();
    let (workbook, mut rng) = (designers_workbook(), fastrand::Rng::with_seed(2));
    for round in 0..3_000 {
        let noise: String = (0..rng.usize(..30)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        let start = ["", "sep=", "name,x\na,", "name;x\na;"][round % 4];
        check(csv(format!("{start}{noise}")));
        check(one_cell(';', "x", &noise));
        if round % 30 == 0 {
            let bytes: Vec<_> = (0..200).map(|_| rng.u8(..)).collect();
            check(csv([&CLEAN.as_bytes()[..rng.usize(..CLEAN.len())], &bytes].concat()));
            check(xlsx(bytes));
            let cut = rng.usize(..1_000);
            check(xlsx(edited(&workbook, |xml| [&xml[..cut], &noise, &xml[cut + 1..]].concat())));
        }
    }
}

#[test]
#[ignore = "a measurement, for a release build"]
fn time_to_read_5000_rows_of_10_columns() {
    let cell = |row: u32, column: u16| match (row, column) {
        (0, 0) => "name".to_owned(),
        (0, _) => format!("values.v{column}"),
        (_, 0) => format!("skill_{row}"),
        (_, 1) => format!("{}.5s", row % 9),
        (_, 2) => format!("{row} + 0.6 * caster.power"),
        (_, 3) => format!("Skill number {row}"),
        _ => (f64::from(row * u32::from(column)) / 4.0).to_string(),
    };
    let lines = (0..=5_000).map(|row| (0..10).map(|column| cell(row, column)).collect::<Vec<_>>().join(","));
    let text = lines.collect::<Vec<_>>().join("\r\n");
    let book = workbook(|sheet| {
        for (row, column) in (0..=5_000).flat_map(|row| (0..10).map(move |column| (row, column))) {
            let text = cell(row, column);
            match text.parse::<f64>() {
                Ok(number) => sheet.write(row, column, number)?,
                Err(_) => sheet.write(row, column, text)?,
            };
        }
        Ok(sheet)
    });
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in [("a.csv", text.into_bytes()), ("a.xlsx", book)] {
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        let mut times = [(); 21].map(|()| {
            let start = Instant::now();
            let (tables, errors) = table::read(&path, Encoding::default());
            assert_eq!((tables[0].rows.len(), errors.len()), (5_000, 0));
            start.elapsed()
        });
        times.sort();
        println!("{name}: fastest {:.1?}, median {:.1?}", times[0], times[10]);
    }
}
