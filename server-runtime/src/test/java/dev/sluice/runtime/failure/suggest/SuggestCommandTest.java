package dev.sluice.runtime.failure.suggest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.sluice.domain.api.FailureApi.Cause;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.repair.SuggestionApi;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FailingProject;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SuggestCommandTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final FailingProject project = new FailingProject(runtime);
    private final FileProject files = new FileProject(runtime, project.pipeline);

    @AfterEach
    void close() {
        project.close();
    }

    @Test
    void theSafeSuggestionsJoinIntoOneRepairThatTheNextFileGetsToo(@TempDir Path folder) throws Exception {
        project.define(
                "schema: {fields: [{name: size, type: decimal}, {name: abv, type: decimal}, {name: city, type: string},"
                        + " {name: state, type: string, required: true}, {name: pin, type: int, sensitive: true}]}");
        // Only the rows that never fail show the scale of abv, and the codes of the states.
        String csv = "size,abv,city,state,pin\n" + "12,0.05,Bend,OR,1\n".repeat(40) + "12 oz.,5%,Bend OR,,1\n".repeat(3)
                + "16 ounces,6%,Bend,OR,4711 secret\n";
        files.load(csv);

        List<JsonNode> suggestions = project.cli("suggest", "--json").jsonLines();

        assertThat(suggestions.getFirst().fieldNames())
                .toIterable()
                .containsExactly("cause", "field", "title", "steps", "fixes", "safe");
        assertThat(suggestions)
                .extracting(
                        line -> line.path("field").asText(),
                        line -> line.path("fixes").asInt(),
                        line -> line.path("safe").asBoolean())
                .containsExactlyInAnyOrder(tuple("size", 4, true), tuple("abv", 4, true), tuple("state", 3, true));
        assertThat(Json.text(runtime.api().call(SuggestionApi.SUGGEST, project.all)))
                .doesNotContain("4711", "secret");
        Cause state = project.causes(project.open).stream()
                .filter(cause -> cause.field().equals("state"))
                .findFirst()
                .orElseThrow();
        assertThat(project.cli("suggest", "--cause", state.id())
                        .json()
                        .path("cause")
                        .asText())
                .isEqualTo(state.id());

        ArrayNode repair = Json.array();
        suggestions.forEach(line -> repair.addAll((ArrayNode) line.path("steps")));
        String fix =
                Files.writeString(folder.resolve("fix.json"), repair.toString()).toString();
        project.cli("replay", "--all", "--repair", fix, "--wait");
        assertThat(project.counts().open()).isEqualTo(1);
        Cli saved = project.cli("save-repair", fix);
        assertThat(saved.exitCode()).as("%s", saved).isZero();
        assertThat(files.load(csv.replace("4711 secret", "2").replace("16 ounces,6%", "12,0.05"))
                        .status())
                .isEqualTo(RunApi.Status.SUCCEEDED);

        assertThat(project.stored()
                        .find()
                        .projection(Document.parse("{_id: 0, _meta: 0, pin: 0}"))
                        .map(Document::toString))
                .hasSize(43 + 44)
                .containsOnly("Document{{size=12, abv=0.05, city=Bend, state=OR}}");
    }
}
