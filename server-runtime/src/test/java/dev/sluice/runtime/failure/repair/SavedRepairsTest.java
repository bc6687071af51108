package dev.sluice.runtime.failure.repair;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.model.Filters;
import dev.sluice.domain.api.DraftApi;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.repair.RepairApi;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FailingProject;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedRepairsTest {
    private static final String SCHEMA =
            "schema: {fields: [{name: ounces, type: decimal}, {name: pin, type: string, sensitive: true}]}";

    /** It fails every value that lacks the unit. */
    private static final String TAKE_OUNCES = """
            [{"transformation_fn": "extract", "transformation_params": {"key": "ounces", "pattern": "^([0-9.]+) oz"}},
             {"transformation_fn": "scale", "transformation_params": {"key": "ounces", "dividedBy": 2}}]""";

    private final TestRuntime runtime = SharedRuntime.get();
    private final FailingProject project = new FailingProject(runtime);
    private final FileProject files = new FileProject(runtime, project.pipeline);

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        project.close();
    }

    @Test
    void aRepairThatMends31RowsLeavesThe976GoodOnesAloneOrIsRefused() throws IOException {
        project.define(SCHEMA);
        String csv = "ounces,note,pin\n" + "12,plain,4711093826\n".repeat(965) + "12,1 can,4711093826\n".repeat(11)
                + "24 oz.,1 can,4711093826\n".repeat(31);
        assertThat(files.load(csv).failed()).isEqualTo(31);

        // The schema has no rule for note, so nothing can limit a step on it.
        String greedy = write(TAKE_OUNCES.replace("ounces", "note").replace(" oz", " can"));
        Cli refused = project.cli("save-repair", greedy);
        assertThat(refused.exitCode()).as("%s", refused).isOne();
        assertThat(refused.err())
                .contains("Of 976 recent good records, the repair would fail 965 and change 11.", "--force");
        assertThat(refused.out()).contains("fails: note is \"plain\"", "note: \"1 can\"");
        assertThat(project.cli("save-repair", greedy, "--json").out())
                .contains("\"failed\":965")
                .doesNotContain("4711093826");

        Cli saved = project.cli("save-repair", write(TAKE_OUNCES));
        assertThat(saved.out()).contains("version 3");
        assertThat(saved.err()).contains("976 recent good records, and changes none");
        assertThat(files.load("ounces,note,pin\n12,next,1\n24 oz.,next,1\n").delivered())
                .isEqualTo(2);
        assertThat(project.stored()
                        .find(Filters.eq("note", "next"))
                        .map(row -> row.get("ounces").toString()))
                .containsExactly("12", "12");
        assertThat(project.cli("save-repair", greedy, "--force").out()).contains("version 4");
    }

    @Test
    void aDraftIsTriedOnRecentEventsWhenItIsApproved() {
        JsonNode repair = FailingProject.json("""
                [{"transformation_fn": "add_key", "transformation_params": {"key": "desk", "value": "all"}}]""");
        assertThat(runtime.api()
                        .call(RepairApi.TRY, new RepairApi.TrialRequest(project.pipeline, repair))
                        .describe())
                .contains("no recent good records");
        project.send(FailingProject.records(3, "1.50"));
        await().atMost(FailingProject.SOON).until(() -> project.deliveries().size() == 3);
        String draft = runtime.api()
                .call(DraftApi.CREATE, new DraftApi.NewDraft(project.pipeline, repair, null))
                .id();

        assertThatThrownBy(() -> runtime.api().call(DraftApi.APPROVE, new DraftApi.OfDraft(draft)))
                .satisfies(refusal -> assertThat(
                                RepairApi.Trial.of(refusal).orElseThrow().examples())
                        .hasSize(3)
                        .allMatch(record ->
                                !record.before().has("desk") && record.after().has("desk")));
        assertThat(runtime.cli("draft", "approve", draft, "--force").out()).contains("version 2");
    }

    @Test
    void oneCommandSavesReplaysAndReadsTheRestOfAHeldRun() throws IOException {
        project.define(SCHEMA);
        RunApi.Receipt held = files.load("ounces,pin\n" + "24 oz.,1\n".repeat(2410));
        assertThat(held.hold()).isEqualTo(RunApi.Hold.FAILURES);
        assertThat(project.cli("causes").err()).contains("the rest is unread", held.runId());

        Cli done = project.cli("replay", "--all", "--repair", write(TAKE_OUNCES), "--save", "--wait");

        assertThat(done.exitCode()).as("%s", done).isZero();
        assertThat(project.counts().open()).isZero();
        assertThat(project.stored().find().map(row -> row.get("ounces").toString()))
                .hasSize(2410)
                .containsOnly("12");
        assertThat(project.deliveries()).hasSize(2410).doesNotHaveDuplicates();
        assertThat(project.cli("causes").err()).doesNotContain("unread");
    }

    private String write(String repair) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "fix", ".json"), repair)
                .toString();
    }
}
