package dev.sluice.domain.format.columns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.format.ReadResult;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.format.spi.Question;
import dev.sluice.domain.format.spreadsheet.TestWorkbooks;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ColumnNamesTest {
    private static final Feed PLAIN = Feed.ofFields("id", "style");
    private static final Feed ALIASED = Feed.ofFields("id", "name: style, type: string, aliases: [category]");

    static List<Feed> renaming() {
        return List.of(ALIASED, PLAIN.given("map: {category: style}"), PLAIN.remembering("map: {category: style}"));
    }

    @ParameterizedTest
    @MethodSource("renaming")
    void oldAndNewNamesLoadInEveryFormat(Feed feed) throws IOException {
        for (String name : List.of("style", "category", "Category")) {
            byte[] book =
                    TestWorkbooks.workbook("", TestWorkbooks.row(1, name, "id") + TestWorkbooks.row(2, "IPA", "a"));
            assertThat(List.of(
                            feed.records(name + ",id\nIPA,a\n"),
                            feed.records("[{'" + name + "':'IPA','id':'a'}]"),
                            feed.records("<r><b " + name + "='IPA'><id>a</id></b></r>"),
                            ReadResult.of("a.xlsx", book, feed.plan()).cleanRecords()))
                    .containsOnly(List.of("{'style':'IPA','id':'a'}"));
        }
    }

    @ParameterizedTest
    @MethodSource("renaming")
    void withBothNamesNoValueIsOverwritten(Feed feed) {
        String both = "{'id':'1','category':'ale','style':'IPA'}";

        assertThat(feed.records("id,category,style\n1,ale,IPA\n")).containsExactly(both);
        assertThat(feed.records(both + "\n{'id':'2','category':'ale'}"))
                .containsExactly(both, "{'id':'2','style':'ale'}");
    }

    @ParameterizedTest
    @MethodSource("renaming")
    void aCorrectedRowGetsTheSameNames(Feed feed) throws MalformedJsonException {
        Map<String, String> corrections = Map.of(
                "id,category\n1,a\n", "2,b",
                "[{'ID':'1','style':'a'}]", "{\"ID\":\"2\",\"category\":\"b\"}",
                "<r><b><id>1</id><category>a</category></b></r>", "<b><id>2</id><category>b</category></b>");
        for (Map.Entry<String, String> correction : corrections.entrySet()) {
            var source = FailureLog.Source.of(
                    "f", "f", null, 3, feed.read(correction.getKey()).layout());
            var stored = Json.MAPPER.convertValue(Json.tree(source), FailureLog.Source.class);

            assertThat(stored.layout().reread(correction.getValue(), 3))
                    .isEqualTo(new FileRow.Parsed(3, (ObjectNode) Json.parse("{\"id\":\"2\",\"style\":\"b\"}")));
        }
    }

    @Test
    void aMapCanSwapOrShiftNames() {
        Feed feed = Feed.ofFields("amount", "gross");

        assertThat(feed.given("map: {amount: gross, gross: amount}").records("amount,gross\n1,2\n"))
                .containsExactly("{'gross':'1','amount':'2'}");
        assertThat(feed.given("map: {Amount: gross, Net: amount}").records("Amount,Net\n1,2\n"))
                .containsExactly("{'gross':'1','amount':'2'}");
        assertThat(feed.remembering("map: {Amount: gross, Net: amount}").records("amount,gross\n1,2\n"))
                .containsExactly("{'amount':'1','gross':'2'}");
    }

    @Test
    void aRenamedColumnIsTypedAndItsAliasFindsTheHeader() {
        ReadResult result = Feed.ofFields(
                        "name: due, type: date, aliases: [date]", "name: n, type: int, aliases: [units]")
                .read("Report,March\ndate,units\n25/03/2026,4\n");

        assertThat(result.cleanRecords()).containsExactly("{'due':'25/03/2026','n':'4'}");
        assertThat(result.layout().describe()).contains("date read as due and units read as n", "day first in due");
    }

    @Test
    void aliasesDoNotNameTheColumnsOfAFileWithNoHeader() {
        assertThat(ALIASED.given("headerRow: 0").records("1,IPA,x\n"))
                .containsExactly("{'id':'1','style':'IPA','column_3':'x'}");
    }

    @Test
    void anotherSpellingDoesNotPassAMask() {
        Feed feed = Feed.of(Feed.prepare("trim key: id", "mask key: card_no"));

        assertThat(feed.records("id,Card No\n1,4000\n")).containsExactly("{'id':'1','card_no':'4000'}");
        assertThat(feed.records("{'id':1}\n".repeat(1000) + "{'id':1,'cardNo':'4000'}")
                        .getLast())
                .isEqualTo("{'id':1,'card_no':'4000'}");
        assertThat(feed.question("id,card_no,Card-No\n1,,4000\n").reason()).contains("No step would mask Card-No");
        assertThat(feed.remembering("map: {pan: card_no}")
                        .question("id,card_no,pan\n1,,4000\n")
                        .reason())
                .contains("No step would mask pan");
    }

    @Test
    void aHoldWarnsThatARenamedColumnWouldNotBeMasked() {
        Question question =
                Feed.of(Feed.schema("id") + Feed.prepare("mask key: card")).question("id,pan\n1,4000\n");

        assertThat(question.reason()).contains("A step masks card");
        assertThat(question.choices().getLast().label()).endsWith("unmasked");
    }

    @Test
    void sheetsWithTheOldAndTheNewNameAreReadAlike() throws IOException {
        byte[] book = TestWorkbooks.workbook(
                "",
                TestWorkbooks.row(1, "id", "Category")
                        + TestWorkbooks.row(2, "a", "IPA")
                        + TestWorkbooks.row(3, "b", "Ale"),
                TestWorkbooks.row(1, "id", "style")
                        + TestWorkbooks.row(2, "c", "Stout")
                        + TestWorkbooks.row(3, "d", "Bock"));

        assertThat(ReadResult.of("a.xlsx", book, ALIASED.plan()).parsed())
                .extracting(record -> record.path("style").asText())
                .containsExactly("IPA", "Ale", "Stout", "Bock");
    }

    @Test
    void aMaskBeforeARenameSeesTheFilesSpelling() {
        Feed feed =
                Feed.of(Feed.schema("id", "card") + Feed.prepare("mask key: Card", "rename_key key: Card, to: card"));

        assertThat(feed.records("id,Card\n1,4000\n")).containsExactly("{'id':'1','Card':'4000'}");
    }

    @Test
    void aSpellingIsNotMatchedWhereARenameWouldOverwriteIt() {
        assertThat(Feed.of(Feed.prepare("rename_key key: net, to: price")).records("net,Price\n1,2\n"))
                .containsExactly("{'net':'1','Price':'2'}");
    }

    @Test
    void aGivenMapThatCannotBeFollowedSaysWhy() {
        String file = "id,category,kind\n1,IPA,ale\n";

        assertThat(PLAIN.given("map: {catgory: style}").question(file).reason())
                .contains("names the column catgory, which the file lacks");
        assertThat(PLAIN.given("map: {catgory: style}").read("id\n1\n").layout().describe())
                .contains("no column catgory to read as style");
        assertThat(PLAIN.given("map: {category: stlye}").question(file).reason())
                .contains("reads category as stlye, but the pipeline expects no such field; it expects id, style");
        assertThat(PLAIN.given("map: {category: style, kind: style}")
                        .question(file)
                        .reason())
                .contains("reads both category and kind as style");
    }

    @Test
    void aGivenMapWinsOverARememberedOneAndThatOverAnAlias() {
        String file = "id,category,kind,type\n1,a,b,c\n";
        Feed remembering = ALIASED.remembering("map: {kind: style}");

        assertThat(remembering.records(file)).containsExactly("{'id':'1','category':'a','style':'b','type':'c'}");
        assertThat(remembering.given("map: {type: style}").records(file))
                .containsExactly("{'id':'1','category':'a','kind':'b','style':'c'}");
    }

    @Test
    void aRememberedMapLapsesWhenTheSchemaTakesTheNewName() {
        assertThat(Feed.ofFields("id", "category")
                        .remembering("map: {category: style}")
                        .records("id,category\n1,a\n"))
                .containsExactly("{'id':'1','category':'a'}");
    }

    @Test
    void anAliasCannotBeAnotherFieldsNameOrAlias() {
        assertThatThrownBy(() -> Feed.ofFields("id", "name: a, type: string, aliases: [id]"))
                .hasMessageContaining("id is already a field's name or alias");
        assertThatThrownBy(() ->
                        Feed.ofFields("name: a, type: string, aliases: [x]", "name: b, type: string, aliases: [x]"))
                .hasMessageContaining("x is already");
        assertThatThrownBy(() -> Feed.ofFields("name: a, type: string, aliases: x"))
                .hasMessageContaining("aliases must be a list");
    }
}
