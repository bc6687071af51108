package dev.sluice.domain.repair.suggest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.engine.EngineInput;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.step.Step;
import dev.sluice.domain.repair.suggest.Suggestion.Risk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuggesterTest {
    /**
     * A value is followed by what it becomes: after {@code =} by a safe suggestion, after {@code ~} by a guess, and after
     * {@code !} by one that drops information. With nothing after it, it is valid or nothing is suggested for it.
     */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            name: w, type: decimal, required: true  | 10; 11; 14; 12 kg=12; 13kg.=13; 12.5 Kilograms=12.5; -2 KG=-2; 9 kg net!9
            name: w, type: decimal, required: true  | 12 kg~12; 13 kg~13; 1 lb~0.45359237; 3 miles; 2 pallets!2
            name: w_kg, type: decimal, required: true | 12 kg=12; 1 lb~0.45359237; 2 lbs~0.90718474
            name: w_lb, type: decimal, required: true | 0.45359237 kg~1
            name: w, type: decimal, required: true  | 12000; 15000; 9000; 12 kg~12
            name: w, type: decimal, required: true  | 1,5 kg=1.5; 1.250 kg=1250
            name: w, type: decimal, required: true  | 1,250 kg~1250
            name: w, type: decimal, required: true  | 5m~5
            name: w, type: decimal, required: true  | 70; 82; 91; 165 lb~165; 180 lb~180
            name: took_min, type: int, required: true | 2 h~2; 3 hours~3
            name: kg_net, type: int, required: true | 12 lb~12
            name: eur_net, type: int, required: true | 12 USD~12
            name: w_kg, type: int, required: true   | 1 tons!1; 2 tons!2; 3 tons!3; 4 tons!4; 5 tons!5; 6 tons!6; 7 tons!7; 8 tons!8; 9 tons!9; 10 tons!10
            name: year, type: int, required: true   | 1974; 1981; 1990; '76~76
            name: c, type: string, oneOf: [Phuket, Krabi] | Nan~null
            name: length_m, type: int, required: true | 5 m=5; 6 Metres=6; 7M~7000000
            name: n, type: int, required: true      | 5k~5000; 2 million~2000000; 5 ft 3 in; 3-4; 12x; 7 approx!7
            name: patients, type: int, required: true | 37 patients=37; 1 patient=1; 6 paxienxs~6; 3x patients
            name: fee, type: decimal, required: true | $5=5; -$6=-6; $1,200.50=1200.5
            name: fee, type: decimal, required: true | $5~5; $6~6; 7 €
            name: abv, type: decimal                | 0.05; 0.06; 0.09; 0.05%=0.05; 0.07 %=0.07
            name: abv, type: decimal                | 0.05; 0.06; 0.09; 5%=0.05; 12%=0.12
            name: abv, type: decimal                | 5; 6; 9; 5%=5
            name: abv, type: decimal                | 5%~5
            name: abv, type: decimal                | 0.05; 0.06; 0.09; 5%~0.05; 6%~0.06; 0.05%~0.0005
            name: n, type: decimal                  | 1.5; N/A=null; -=null; NULL=null; Not Available~null; tbd!null
            name: n, type: decimal, required: true  | 1.5; N/A
            name: c, type: string, pattern: '[a-z]{3}' | n/a=null; NA~null
            name: n, type: decimal, required: true  | 1.5; 2.25; 1,234.5=1234.5; 1 000=1000; 1,234=1234; (12)~-12
            name: n, type: decimal, required: true  | 1.5; 12,5=12.5; 1.234,5=1234.5; 1,234~1234
            name: n, type: decimal, required: true  | "12"=12; '7=7; [8]=8; 12'!12; approx. 4!4; <5!5; 6 (est)!6
            name: d, type: date, format: yyyy-MM-dd | 2026-03-01; 25.03.2026=2026-03-25; 04.03.2026=2026-03-04; 5 Mar 2026=2026-03-05; 2026/03/06=2026-03-06
            name: d, type: date                     | 2026-03-01; 03/04/2026~2026-04-03; 46096~2026-03-15; 2026-03-02 10:30!2026-03-02
            name: d, type: date, format: mdy        | 03/04/2026; 03/25/2026; 26/03/2026=2026-03-26
            name: d, type: date, format: yyyy-MM-dd | 25/03/2026=2026-03-25; 03/26/2026=2026-03-26; 03/04/2026~2026-04-03; 25.03.76~1976-03-25
            name: at, type: timestamp, required: true | 2026-03-01T00:00:00Z; 1773532800=2026-03-15T00:00:00Z; 2026-03-15 09:30 IST
            name: t, type: time, required: true     | 7:10; 19h10=19:10:00; 7.10~07:10:00; 0710~07:10:00; 2:46P~14:46:00; 7:10pDec 1!19:10:00; 6:47 p.m. (Estimated)!18:47:00
            name: c, type: string, required: true, oneOf: [EUR, USD, 'Hong Kong'] | eur=EUR; hong  kong=Hong Kong; UDS~USD; GBP; USD (cash)!USD
            name: c, type: string, required: true, oneOf: [mW, MW, al, ak] | mw; ax; xl~al
            name: c, type: string, required: true, pattern: '[A-Z]{2}-[0-9]+' | AB-1; ab-2=AB-2; "CD-3"=CD-3; ref AB-4!AB-4
            name: c, type: string, required: true, pattern: '[A-Z][a-z]+( [A-Z][a-z]+)?' | New York; NEW YORK=New York; San  Jose=San Jose
            name: zip, type: int, required: true    | 35957; 35957; 35957; 3595x~35957; 9x9x9
            name: ok, type: boolean, required: true | yes; yes; yes; yxs~true
            """)
    void mendsEachKindOfMistakeAndSaysHowSureItIs(String field, String values) throws Exception {
        var repairs = SuggestedRepairs.of("{" + field + "}");
        List<String> expected = List.of(values.split("; ", -1));
        expected.forEach(value -> repairs.values(value.split("[=~!]", -1)[0]));

        List<Suggestion> suggestions = repairs.suggest();

        assertThat(repairs.records.stream().map(record -> describe(repairs, suggestions, record)))
                .containsExactlyElementsOf(expected);
        assertExactHarmlessAndJoinable(repairs, suggestions);
    }

    @Test
    void anUntidyFileIsMendedBySafeSuggestionsExceptWhereWordsWouldBeLost(@TempDir Path folder) throws Exception {
        var csv = new StringBuilder("ounces,abv,ibu,city,state\n");
        List<String> ounces = List.of("12", "12.0 oz.", "12.0 ounce", "12.0 OZ.", "16.0 oz. Alumi-Tek");
        List<String> places =
                List.of("Bend,OR", "San Diego,CA", "Grand Rapids MI,", "Holland,MI", "Bend OR,", "Gary,IN");
        for (int i = 0; i < 210; i++) {
            csv.append(String.join(
                            ",",
                            ounces.get(i % 5),
                            "0.0" + (4 + i % 5) + (i % 7 == 3 ? "%" : ""),
                            i % 2 == 0 ? "N/A" : "40",
                            places.get(i % 6)))
                    .append('\n');
        }
        var repairs = SuggestedRepairs.of(
                        "{name: ounces, type: decimal}, {name: abv, type: decimal}, {name: ibu, type: int}, {name: city, type: string},"
                                + " {name: state, type: string, required: true}")
                .file(Files.writeString(folder.resolve("beers.csv"), csv));

        List<Suggestion> suggestions = repairs.suggest();

        assertThat(suggestions)
                .extracting(Suggestion::field, Suggestion::risk, Suggestion::fixes)
                .containsExactly(
                        tuple("ounces", Risk.SAFE, 126L),
                        tuple("ounces", Risk.DROPS, 42L),
                        tuple("ibu", Risk.SAFE, 105L),
                        tuple("state", Risk.SAFE, 70L),
                        tuple("abv", Risk.SAFE, 30L));
        assertThat(repairs.result(repairs.records.get(2), SuggestedRepairs.joined(suggestions))
                        .orElseThrow())
                .hasToString("{\"ounces\":12.0,\"abv\":0.06,\"ibu\":null,\"city\":\"Grand Rapids\",\"state\":\"MI\"}");
        assertThat(Json.text(suggestions.get(3).examples().getFirst()))
                .isEqualTo(
                        "{\"before\":{\"state\":\"\",\"city\":\"Grand Rapids MI\"},\"after\":{\"state\":\"MI\",\"city\":\"Grand Rapids\"},\"count\":35}");
        assertExactHarmlessAndJoinable(repairs, suggestions);
        assertThat(repairs.suggest()).isEqualTo(suggestions);
    }

    @Test
    void aWholeValueInTheNextColumnIsMovedAsAGuess() throws Exception {
        var repairs = SuggestedRepairs.of("{name: day, type: date}, {name: count, type: int}")
                .event(Json.object().put("day", "").put("count", "2026-03-15"))
                .event(Json.object().put("day", "").put("count", "4"));

        List<Suggestion> suggestions = repairs.suggest();

        assertThat(suggestions).extracting(Suggestion::risk).containsExactly(Risk.GUESSES);
        assertThat(repairs.result(repairs.records.getFirst(), SuggestedRepairs.joined(suggestions))
                        .orElseThrow())
                .hasToString("{\"day\":\"2026-03-15\",\"count\":null}");
    }

    @Test
    void aFieldIsMendedUnderTheNameThatItArrivesWith() throws Exception {
        var repairs = new SuggestedRepairs("""
                        prepare: [{transformation_fn: rename_key, transformation_params: {key: Mass, to: weight}}]
                        schema: {fields: [{name: weight, type: int}, {name: order_id, type: int, required: true}]}""")
                .event(Json.object().put("Mass", "12 kg").put("Order ID", 7));

        assertThat(repairs.result(repairs.records.getFirst(), SuggestedRepairs.joined(repairs.suggest()))
                        .orElseThrow())
                .isEqualTo(Json.object().put("weight", 12L).put("order_id", 7L));
    }

    @Test
    void nothingOfASensitiveValueIsInASuggestion() throws Exception {
        var repairs = SuggestedRepairs.of(
                "{name: pin, type: int, sensitive: true}, {name: note, type: string, required: true}");
        Stream.of("4711", "4711", "4711", "47x1", "4711 secret", "secret: 4711", "N/A", "\"4711\"", "4711 kg")
                .forEach(pin -> repairs.event(Json.object().put("pin", pin).put("note", "secret")));
        repairs.event(Json.object().put("pin", "4711 secret").put("note", ""));

        List<Suggestion> suggestions = repairs.suggest();

        assertThat(suggestions).extracting(Suggestion::fixes).containsExactly(1L, 1L);
        assertThat(Json.text(suggestions)).doesNotContain("4711", "47x1", "secret", "N/A", "kg");
    }

    /** The value, and what the best suggestion that mends it makes of it. */
    private static String describe(SuggestedRepairs repairs, List<Suggestion> suggestions, EngineInput record) {
        String given = record.record().elements().next().asText();
        return suggestions.stream()
                .filter(_ -> repairs.result(record, List.of()).isEmpty())
                .flatMap(suggestion -> repairs.result(record, SuggestedRepairs.joined(List.of(suggestion))).stream()
                        .map(result -> result.elements().next())
                        .map(value -> given
                                + Map.of(Risk.SAFE, "=", Risk.GUESSES, "~", Risk.DROPS, "!")
                                        .get(suggestion.risk())
                                + (value.isNumber()
                                        ? value.decimalValue()
                                                .stripTrailingZeros()
                                                .toPlainString()
                                        : value.asText())))
                .findFirst()
                .orElse(given);
    }

    private static void assertExactHarmlessAndJoinable(SuggestedRepairs repairs, List<Suggestion> suggestions) {
        for (Suggestion suggestion : suggestions) {
            List<Step> steps = SuggestedRepairs.joined(List.of(suggestion));
            Predicate<Outcome> wrong = outcome -> outcome instanceof Outcome.Failed failed
                    && (failed.stage() == Stage.REPAIR
                            || failed.problem().each().stream()
                                    .anyMatch(problem -> suggestion.field().equals(problem.field())));
            List<EngineInput> mended = repairs.records.stream()
                    .filter(record -> wrong.test(repairs.outcome(record, List.of()))
                            && !wrong.test(repairs.outcome(record, steps)))
                    .toList();
            assertThat(mended).as(suggestion.title()).hasSize((int) suggestion.fixes());
            assertThat(mended.stream()
                            .filter(record -> repairs.result(record, steps).isPresent()))
                    .hasSize((int) suggestion.passes());
        }
        Set<String> choices = new HashSet<>();
        List<Suggestion> chosen = suggestions.stream()
                .filter(each -> each.choice() == null || choices.add(each.choice()))
                .toList();
        for (EngineInput record : repairs.records) {
            Optional<ObjectNode> joined = repairs.result(record, SuggestedRepairs.joined(chosen));
            assertThat(repairs.result(record, SuggestedRepairs.joined(chosen.reversed())))
                    .isEqualTo(joined);
            repairs.result(record, List.of())
                    .ifPresent(good -> assertThat(joined).contains(good));
        }
    }
}
