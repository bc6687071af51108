package dev.sluice.runtime.catalog.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefinitionEditTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a pause is dropped          | n: 1      | paused: true  | paused: true  | m: 1         | paused
            a pause has ended           | n: 1      | paused: true  | paused: false | m: 1         |
            its end is kept by default  | paused: true | paused: false | paused: false | m: 1      |
            its end is dropped          | paused: true | paused: false | paused: false | paused: true | paused
            a value is replaced         | n: 1      | n: 2          | n: 2          | n: 3         | n
            a value was replaced before | n: 1      | n: 2          | n: 3          | n: 4         |
            a refined edit goes back    | n: 1      | n: 2          | n: 3          | n: 1         | n
            a step is kept among others | p: [a]    | p: [m, a]     | p: [m, a]     | p: [m, a, x] |
            a step is dropped           | p: [a]    | p: [m, a]     | p: [n, m, a]  | p: [n, a, x] | p
            a removed step comes back   | p: [a, b] | p: [a]        | p: [a]        | p: [x, a, b] | p
            steps are moved back        | p: [a, b] | p: [b, a]     | p: [b, a]     | p: [a, b, x] | p
            a node is dropped           | o: {a: 1} | o: {a: 1, m: {k: 1}} | o: {a: 1, m: {k: 2}} | o: {a: 2} | o.m
            keys have another order     | o: {a: 1, b: 1} | o: {b: 1, a: 1} | o: {b: 1, a: 1} | o: {a: 1, b: 1} |
            branches are moved back     | o: {filters: {a: 1, b: 1}} | o: {filters: {b: 1, a: 1}} | o: {filters: {b: 1, a: 1}} | o: {filters: {a: 1, b: 1}} | o.filters
            """)
    void onlyWhatABundleTakesBackIsUndone(
            String name, String before, String after, String current, String proposed, String undone)
            throws MalformedJsonException {
        assertThat(DefinitionEdit.undonePaths(yaml(before), yaml(after), yaml(current), yaml(proposed)))
                .containsExactly(undone == null ? new String[0] : new String[] {undone});
    }

    private static JsonNode yaml(String text) throws MalformedJsonException {
        return Json.parseDocument(text);
    }
}
