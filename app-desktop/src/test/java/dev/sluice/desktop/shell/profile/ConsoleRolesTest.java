package dev.sluice.desktop.shell.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.desktop.testkit.Fx;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.domain.api.AnswerApi;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.DraftApi;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.SessionApi;
import dev.sluice.domain.api.UserApi;
import dev.sluice.domain.client.SluiceClient;
import dev.sluice.domain.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javafx.scene.control.TextField;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a user of each role can do in the console, signed in with a password. */
@Tag("slow")
class ConsoleRolesTest {
    private static final String CAUSE = "close is not a decimal";

    @TempDir
    Path folder;

    @Test
    void anUploaderDropsAFileAndCorrectsTheirOwnFailedRowAndSeesNothingElse() throws IOException {
        var organisation = new ConsoleOrganisation(folder);
        organisation.loadAsOwner(organisation.file("others.csv", "OTHER,secret"));
        String user = organisation.add("uploader", Role.UPLOADER);
        try (ConsoleDriver console = organisation.consoleOf(user)) {
            console.sees("Receipts", "Team prices");
            assertThat(lines(console))
                    .contains("Files", "Failures")
                    .doesNotContain("Overview", "Pipelines", "Access", "Raw bucket");

            console.go(
                    Place.upload(organisation.prices, List.of(organisation.file("mine.csv", "ALDR,41.5", "BRKW,n/a"))));
            console.click("Upload 1 file");
            console.click("Show 1 open failure");
            console.sees(CAUSE, "BRKW", "Correct…");
            console.snapshot("role-uploader");
            assertThat(console.text()).doesNotContain("secret", "others", "Repair…", "Archive", "Could not load");

            console.click("Edit and replay");
            console.type("close", "118");
            console.sees("This record would pass.");
            console.click("Replay this record");
            console.eventually(() -> assertThat(organisation.delivered()).containsExactlyInAnyOrder("ALDR", "BRKW"));

            console.click("Files");
            console.sees("Nothing open", "1 failed, none still open");
            console.snapshot("role-uploader-receipt");
            console.click("Undo…");
            console.sees("Removes 2 rows");
            console.snapshot("role-uploader-undo");
            assertThat(console.text()).doesNotContain("ALDR");
            console.click("Undo the run");
            console.sees("Nothing of this run is left");
            assertThat(organisation.delivered()).isEmpty();

            organisation
                    .runtime
                    .api()
                    .call(UserApi.SET_ROLE, new UserApi.Grant(organisation.organisation, user, Role.ANALYST));
            console.eventually(() -> assertThat(lines(console)).contains("Overview", "Pipelines"));
        }
    }

    @Test
    void anUploadersAnswerServesTheirRunAndIsRememberedOnceAnAdminApprovesIt() throws IOException {
        var organisation = new ConsoleOrganisation(folder);
        try (ConsoleDriver console = organisation.consoleOf(organisation.add("uploader", Role.UPLOADER))) {
            console.go(Place.upload(organisation.prices, List.of(organisation.file("rates.csv", "ALDR,17.5%"))));
            console.click("Answer…");
            console.sees("It is remembered once an admin approves it.");
            console.click("A fraction of one");
            console.click("Go on");
            console.click("Upload 1 file");
            console.sees("1 read, 1 delivered");
        }
        var pipeline = new CatalogApi.OfPipeline(organisation.prices);
        assertThat(organisation.runtime.api().call(AnswerApi.LIST, pipeline).answers())
                .isEmpty();

        try (ConsoleDriver console = organisation.consoleOf(organisation.add("admin", Role.ADMIN))) {
            console.shrink();
            console.sees("1 answer waits");
            console.click("Review…");
            console.sees("the next such file loads without asking");
            console.snapshot("answer-draft");
            console.click("Approve");
            console.sees("Team prices remembers the answer.");
        }
        assertThat(organisation.runtime.api().call(AnswerApi.LIST, pipeline).answers())
                .hasSize(1);
    }

    @Test
    void anAnalystsRepairWaitsAsADraftUntilAnAdminDecides() throws IOException {
        var organisation = new ConsoleOrganisation(folder);
        organisation.loadAsOwner(organisation.file("march.csv", "ALDR,41.5", "BRKW,n/a", "CNDL,n/a"));
        String analyst = organisation.add("analyst", Role.ANALYST);
        try (ConsoleDriver console = organisation.consoleOf(analyst)) {
            console.sees("Records in the last");
            assertThat(lines(console)).doesNotContain("Access", "Set up…", "Storage");
            console.snapshot("role-analyst-overview");
            console.click("local-mongodb");
            console.sees("Version 1");
            console.seesNo("Your role does not include");
            console.click("Files");
            console.click("Raw bucket");
            console.eventually(() -> assertThat(
                            console.text().lines().filter(line -> line.startsWith(organisation.organisation)))
                    .hasSizeGreaterThan(1));
            console.go(Place.of(Section.PIPELINES, organisation.prices));
            console.sees("Version 1");
            assertThat(lines(console)).doesNotContain("Publish…", "Pause", "New pipeline");

            console.go(Place.of(Section.FAILURES, organisation.prices));
            console.click("Repair: " + CAUSE);
            console.sees("Replay 2 records");
            console.click("Save as a draft and replay");
            console.sees("Replay finished: 2 delivered");
            console.sees("1 repair waits for an admin");
            console.snapshot("role-analyst");
            console.click("Review…");
            console.sees("Withdraw…");
            assertThat(lines(console)).doesNotContain("Approve");
        }
        assertThat(version(organisation)).isEqualTo(1);
        organisation.loadAsOwner(organisation.file("april.csv", "DUNE,n/a", "ELMS,n/a"));
        organisation
                .runtime
                .api()
                .call(
                        DraftApi.CREATE,
                        new DraftApi.NewDraft(
                                organisation.prices,
                                Json.tree(List.of(Map.of(
                                        "transformation_fn",
                                        "Transformation.JSON.remove_key",
                                        "transformation_params",
                                        Map.of("key", "symbol")))),
                                null));

        try (ConsoleDriver console = organisation.consoleOf(organisation.add("admin", Role.ADMIN))) {
            console.sees("2 repairs wait");
            console.click("Review…");
            console.sees(analyst + " on ", "It mends 2 of the 2 open failed records");
            console.snapshot("drafts");
            console.click("Approve");
            console.sees("The repair is in version 2", "It mends", "remove_key");
            console.click("Approve");
            console.sees("This repair touches good records");
            console.eventually(() -> assertThat(console.row("ALDR")).containsSubsequence("Change", "ALDR", "(empty)"));
            console.snapshot("drafts-good-records");
            console.click("Go back");
            console.click("Decline…");
            console.click("Discard the draft");
            console.seesNo("for an admin");
        }
        assertThat(version(organisation)).isEqualTo(2);
        assertThat(organisation
                        .runtime
                        .api()
                        .call(DraftApi.LIST, new DraftApi.Query(organisation.prices))
                        .drafts())
                .isEmpty();
    }

    @Test
    void anAdminManagesAUserAndFindsItInTheAuditLog() {
        var organisation = new ConsoleOrganisation(folder);
        String admin = organisation.add("admin", Role.ADMIN);
        String user = "new@" + organisation.organisation;
        String manage = "Manage " + user + " in " + organisation.organisation;
        try (ConsoleDriver console = organisation.consoleOf(admin);
                var anyone = new SluiceClient(organisation.runtime.url(), "")) {
            console.click("Access");
            console.sees("New API key");
            assertThat(lines(console)).doesNotContain("New organisation");
            console.click("Users");
            console.click("Add a user");
            console.type("User", user);
            console.snapshot("users-add");
            console.type("Password", "short");
            console.click("Add user");
            console.sees("A password has 12");
            console.type("Password", ConsoleOrganisation.PASSWORD);
            console.click("Add user");
            console.eventually(() -> assertThat(console.row(user)).contains("Uploader", "Never"));

            console.click(manage);
            console.click("Change the role…");
            console.click("Analyst");
            console.click("Change role");
            console.eventually(() -> assertThat(console.row(user)).contains("Analyst"));
            console.snapshot("users");

            console.click(manage);
            console.click("Reset the password…");
            String proposed = Fx.get(console.find(TextField.class, "Password")::getText);
            console.click("Reset password");
            console.sees("has a new password");
            assertThat(anyone.call(SessionApi.SIGN_IN, new SessionApi.SignIn(user, proposed, "Nightly job", null))
                            .identity()
                            .roles())
                    .isEqualTo(Map.of(organisation.organisation, Role.ANALYST));

            console.click(manage);
            console.click("Sessions…");
            console.sees("Nightly job");
            console.snapshot("users-sessions");
            console.click("Revoke 1 session");
            console.sees("Signed in nowhere");
            console.click("Close");

            console.click(manage);
            console.click("Remove…");
            console.click("Remove user");
            console.eventually(() -> assertThat(console.row(user)).isEmpty());

            console.click("Audit log");
            console.sees("user.create", "role.change", "password.reset", "role.delete");
            console.snapshot("audit");
            for (int key = 0; key < 105; key++) {
                organisation.runtime.createKey(organisation.prices.project());
            }
            console.type("Action: key, delete, file.upload…", "key.create");
            console.sees("Entries 1 to 100");
            console.click("Older");
            console.sees("Entries 101 to 105");
            console.type("User's whole name", admin);
            console.sees("No entries");
        }
    }

    private static int version(ConsoleOrganisation organisation) {
        return organisation
                .runtime
                .api()
                .call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(organisation.prices))
                .summary()
                .version();
    }

    private static List<String> lines(ConsoleDriver console) {
        return console.text().lines().toList();
    }
}
