package dev.sluice.domain.read;

import static dev.sluice.domain.read.Reading.options;
import static dev.sluice.domain.read.Reading.schema;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.json.Json;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
    private static final List<String> TWO =
            List.of("{'id':'1','name':'Zoë','city':'Bern'}", "{'id':'2','name':'Al','city':''}");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id;name;city\r\n1;Zoë;Bern\r\n2;Al;",
                "id|name|city\r1|Zoë|Bern\r2|Al|\r",
                "\"sep=;\"\nid;name;city\n1;Zoë;Bern\n2;Al;\n",
                "Staff list\nid,name,city\n1,Zoë,Bern\n2,Al,\n",
                "Staff list,all towns\nid,name,city\n=\"1\",Zoë,Bern\n2,Al,\n",
                "Staff list;;\nExported:;2026-03-15;\n;;\nid;name;city\n1;Zoë;Bern\n;;\n2;Al;\n;;\n",
                "Staff, by town\n\nid\tname\tcity\n1\tZoë\tBern\n2\tAl\t\n",
                "# made by a script\n# on a Monday\nid,name,city\n1,Zoë,Bern\n2,Al,\n",
                "\n\nid,name,city\n\n1,Zoë,Bern\n  \n2,Al,\n\n\u001A",
                "id,name,city,\n1,Zoë,Bern,\n2,Al,,\n",
                "id,name,city\n1,Zoë,Bern,\n2,Al,,,\n\0\0\0",
                ",id,name,city\n,1,Zoë,Bern\n,2,Al,\n",
                "id, name, city\n1, \"Zoë\", Bern\n2, Al, \n",
                "id | name | city\n1  | Zoë  | Bern\n2  | Al   |\n",
                "'id','name','city'\n'1','Zoë','Bern'\n'2','Al',''\n"
            })
    void readsAFileAsSavedLikeACleanOne(String text) {
        assertThat(Reading.of("a.csv", text).clean()).isEqualTo(TWO);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"UTF-8", "UTF-16", "UTF-16LE", "UTF-16BE", "x-UTF-16LE-BOM", "X-UTF-32LE-BOM", "windows-1252"})
    void findsTheEncoding(String charset) {
        assertThat(Reading.of("a.csv", "id,name,city\n1,Zoë,Bern\n2,Al,\n".getBytes(Charset.forName(charset)))
                        .clean())
                .isEqualTo(TWO);
    }

    @Test
    void asksForTheEncodingOfAnotherScript() {
        byte[] bytes = "имя;город\nИван;Москва\n".getBytes(Charset.forName("windows-1251"));

        assertThat(Reading.of("a.csv", bytes).doubt()).contains("encoding");
        assertThat(Reading.of("a.csv", bytes, options("encoding: cp1251")).clean())
                .containsExactly("{'имя':'Иван','город':'Москва'}");
    }

    @Test
    void readsAWesternByteDeepInAFileThatWasAsciiSoFar() {
        assertThat(Reading.of("a.csv", (Packs.numbered(80_000) + "0,Rhône\n").getBytes(ISO_8859_1))
                        .clean()
                        .getLast())
                .isEqualTo("{'id':'0','name':'Rhône'}");
    }

    @Test
    void aBadByteInUtf8CostsItsRowUntilItIsCorrected() {
        byte[] bytes = "id,name\n1,Zoë Éluard\n2,x?y\n3,c\n".getBytes(UTF_8);
        bytes[new String(bytes, ISO_8859_1).indexOf('?')] = (byte) 0xE9;

        Reading reading = Reading.of("a.csv", bytes);

        assertThat(reading.records()).hasSize(2);
        assertThat(reading.lost()).containsExactly("3: 2,x\uFFFDy");
        assertThat(reading.layout().reread("2,x\uFFFDy", 3)).isInstanceOf(Row.Unreadable.class);
        assertThat(reading.layout().reread("2,xéy", 3))
                .isEqualTo(new Row.Parsed(3, Json.object().put("id", "2").put("name", "xéy")));
    }

    @Test
    void understandsBackslashEscapesOnlyWhereTheyAreUsed() {
        assertThat(Reading.of("a.csv", "a,b\n1,\"say \\\"hi\\\", C:\\\\\"\n")
                        .parsed()
                        .getFirst()
                        .get("b")
                        .asText())
                .isEqualTo("say \"hi\", C:\\");
        assertThat(Reading.of("a.csv", "a,b\n1,x\\,y\n").clean()).containsExactly("{'a':'1','b':'x,y'}");
        assertThat(Reading.of("a.csv", "a,b\n\"C:\\\",x\n")
                        .parsed()
                        .getFirst()
                        .get("a")
                        .asText())
                .isEqualTo("C:\\");
    }

    @Test
    void raggedRowsFailAloneWithTheirTextAndLine() {
        Reading reading = Reading.of("a.csv", "a,b,c\n1,\"x\ny\",z\n2,short\n3,too,many,here\n4,x,y\n");

        assertThat(reading.rows()).extracting(Row::line).containsExactly(2L, 4L, 5L, 6L);
        assertThat(reading.lost()).containsExactly("4: 2,short", "5: 3,too,many,here");
        assertThat(reading.unreadable().getFirst().problem().message()).contains("fewer", "2 instead of 3");
    }

    @Test
    void aHeaderIsNotTakenForATitleBecauseItsRowsAreWider() {
        assertThat(Reading.of("a.csv", "a,b\n1,2,3\n4,5,6\n7,8\n").records()).containsExactly("{'a':'7','b':'8'}");
    }

    @Test
    void findsTheHeaderAboveRowsThatAreMostlyEmpty() {
        assertThat(Reading.of("a.csv", "Report\n\na,b\n1,\n2,\n").clean())
                .containsExactly("{'a':'1','b':''}", "{'a':'2','b':''}");
    }

    @Test
    void aStrayQuoteInALargeFileCostsOneRow() {
        Reading reading = Reading.of("a.csv", Packs.numbered(5_000).replace("\n2500,name", "\n2500,\"name"));

        assertThat(reading.parsed()).hasSize(4_999);
        assertThat(reading.unreadable()).extracting(Row::line).containsExactly(2_501L);
    }

    @Test
    void aStrayQuoteDoesNotPairWithALaterOne() {
        assertThat(Reading.of("a.csv", "a,b,c\n1,\"open,x\n2,ok,x\n3,\"q, r\",x\n")
                        .lost())
                .containsExactly("2: 1,\"open,x");
        Reading inches = Reading.of("a.csv", "a,b,c\n1,\"open,x\n2,ok,x\n3,12\",x\n");
        assertThat(inches.lost()).containsExactly("2: 1,\"open,x");
        assertThat(inches.parsed()).hasSize(2);
    }

    @Test
    void aFileThatEndsInsideQuotesHasAnUnreadableLastRow() {
        assertThat(Reading.of("a.tsv", "a\tb\n1\t\"x\"\n2\t\"cut he").lost()).containsExactly("3: 2\t\"cut he");
    }

    @Test
    void aStrayQuoteInTheHeaderDoesNotMakeARowTheHeader() {
        assertThat(Reading.of("a.csv", "id,\"name\nx,y\nz,w\n").rejection()).contains("stray quote");
    }

    @Test
    void readsOneColumnWhateverItsValuesHold() {
        assertThat(Reading.of("a.csv", "price\n1,5\n2,25\n").clean())
                .containsExactly("{'price':'1,5'}", "{'price':'2,25'}");
        assertThat(Reading.of("a.csv", "name\nSmith, J\nJones, K\nLee, A\n").clean())
                .hasSize(3)
                .startsWith("{'name':'Smith, J'}");
        assertThat(Reading.of("a.csv", "name\n\"Smith, J\"\nLee\n").clean())
                .containsExactly("{'name':'Smith, J'}", "{'name':'Lee'}");
    }

    @Test
    void aHeaderAloneHasNoRowsAndAnEmptyFileIsRejected() {
        assertThat(Reading.of("a.csv", "a,b").layout().header()).containsExactly("a", "b");
        assertThat(Reading.of("a.csv", "a,b\n").clean()).isEmpty();
        assertThat(Reading.of("a.csv", "").rejection()).contains("empty");
        assertThat(Reading.of("a.csv", "\uFEFF\r\n").rejection()).contains("empty");
    }

    @Test
    void keepsANulInsideAValue() {
        assertThat(Reading.of("a.csv", "a,b\n1,x\0y\n")
                        .parsed()
                        .getFirst()
                        .get("b")
                        .asText())
                .isEqualTo("x\0y");
    }

    @Test
    void headersTakeTheSchemasSpelling() {
        ReadPlan plan = schema("name: close_price, type: string, required: true", "name: symbol, type: string");

        assertThat(Reading.of("a.csv", " SYMBOL ,Other,Close\u00A0Price\nA,b,1\n", plan)
                        .clean())
                .containsExactly("{'symbol':'A','Other':'b','close_price':'1'}");
    }

    @Test
    void aMissingRequiredColumnRejectsTheFileUnlessPrepareSuppliesIt() {
        ReadPlan plan = schema("name: symbol, type: string, required: true");

        assertThat(Reading.of("a.csv", "ticker,b\nA,1\n", plan).rejection()).contains("symbol", "ticker, b");
        assertThat(Reading.of(
                                "a.csv",
                                "ticker,b\nA,1\n",
                                new ReadPlan(plan.options(), plan.schema(), Set.of("symbol"), _ -> {}))
                        .clean())
                .hasSize(1);
    }

    @Test
    void optionsOverrideDetection() {
        assertThat(Reading.of("a.csv", "x,y\na~b\n\"1~2,3\n", options("delimiter: '~', quote: none, headerRow: 2"))
                        .clean())
                .containsExactly("{'a':'\\'1','b':'2,3'}");
        assertThat(Reading.of("a.csv", "1,2\n", options("headerRow: 0")).clean())
                .containsExactly("{'column_1':'1','column_2':'2'}");
        assertThat(Reading.of(
                                "a.csv",
                                "1,2\n",
                                schema("name: id, type: string")
                                        .with(options("headerRow: 0").options()))
                        .clean())
                .containsExactly("{'id':'1','column_2':'2'}");
        assertThat(Reading.of("a.csv", "a,b\n", options("headerRow: 9")).rejection())
                .contains("line 9");
    }

    @Test
    void aStoredLayoutRereadsCorrectedTextAndDescribesItself() {
        Layout found = Reading.of(
                        "a.csv", "Prices\n\nitem;price\nrope;4,5\nbad\n", schema("name: price, type: decimal"))
                .layout();
        Layout stored = Json.read(Json.text(found), Layout.class);

        assertThat(stored).isEqualTo(found);
        assertThat(stored.describe())
                .isEqualTo("CSV, UTF-8, separated by semicolons, header on line 3, decimal comma in price");
        assertThat(stored.reread("\"a;b\";2\r\n", 5))
                .isEqualTo(new Row.Parsed(5, Json.object().put("item", "a;b").put("price", "2")));
        assertThat(List.of("bad", "", "a;1\nb;2")).allMatch(text -> stored.reread(text, 5) instanceof Row.Unreadable);
    }

    @Test
    void refusesWhatIsPastTheLimits() {
        String late = Packs.numbered(3) + "4," + "x".repeat(Limits.RECORD_CHARS) + "\n5,e\n";
        Reading reading = Reading.of("a.csv", late);

        assertThat(reading.parsed()).hasSize(4);
        assertThat(reading.unreadable().getFirst().problem().message()).contains("8,000,000");
        assertThat(Reading.of("a.csv", "c,".repeat(Limits.COLUMNS) + "c\n").rejection())
                .contains("16,384 columns");
        assertThat(Reading.of("a.csv", "x".repeat(2 << 20)).rejection()).contains("limit");
    }

    @Test
    void goesByContentWhereTheNameIsWrong() {
        assertThat(Reading.of("a.csv", "[{\"a\":1}]").clean()).containsExactly("{'a':1}");
        assertThat(Reading.of("a.tsv", "a,b\n1,2\n").clean()).containsExactly("{'a':'1','b':'2'}");
        assertThat(Reading.of("export", "<rows><row a='1'/></rows>").clean()).containsExactly("{'a':'1'}");
        assertThat(Reading.of("a.json", "a,b\n1,2\n").rejection()).contains("format");
        assertThat(Reading.of("a.csv", "<!DOCTYPE html><html></html>").rejection())
                .contains("web page");
        assertThat(Reading.of("a.csv", "%PDF-1.7\n").rejection()).contains("PDF");
        byte[] noise = new byte[4_000];
        new Random(1).nextBytes(noise);
        assertThat(Reading.of("a.csv", noise).rejection()).contains("binary");
    }
}
