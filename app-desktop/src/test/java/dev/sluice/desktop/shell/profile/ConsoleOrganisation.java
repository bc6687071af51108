package dev.sluice.desktop.shell.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.UserApi;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** An organisation of its own on the shared runtime, with one pipeline, and consoles for its users. */
final class ConsoleOrganisation {
    static final String PASSWORD = "correct horse battery";

    final TestRuntime runtime = SharedRuntime.get();
    final PipelineRef prices = TestRuntime.newProject().pipeline("prices");
    final String organisation = prices.project().organisation();
    private final Path folder;

    ConsoleOrganisation(Path folder) {
        this.folder = folder;
        runtime.apply(prices.project(), """
                pipelines:
                  - pipelineCode: prices
                    pipelineName: Team prices
                    schema: {fields: [{name: symbol, type: string}, {name: close, type: decimal}]}
                    startNodeId: store
                    nodes: {store: {type: end, target_id: prices}}
                    targets: {prices: {connector: local-mongodb, collection: prices}}
                """);
    }

    String add(String name, Role role) {
        return runtime.api()
                .call(UserApi.CREATE, new UserApi.NewUser(organisation, name + "@" + organisation, role, PASSWORD))
                .user();
    }

    /** Each row whose close is not a number becomes one failure. */
    Path file(String name, String... rows) throws IOException {
        return Files.writeString(folder.resolve(name), "symbol,close\n" + String.join("\n", rows) + "\n");
    }

    void loadAsOwner(Path file) {
        assertThat(runtime.cli("ingest", file.toString(), "--pipeline", prices.toString(), "--wait")
                        .exitCode())
                .isEqualTo(3);
    }

    List<String> delivered() {
        return runtime.data(prices.project())
                .getCollection("prices")
                .find()
                .map(row -> row.getString("symbol"))
                .into(new ArrayList<>());
    }

    Path consoleFolder() {
        return folder.resolve("console");
    }

    /** A console on a computer where no runtime runs. */
    ConsoleDriver console() {
        return new ConsoleDriver(() -> RuntimeAddress.find(Map.of("SLUICE_HOME", folder.toString())), consoleFolder());
    }

    ConsoleDriver consoleOf(String user) {
        ConsoleDriver console = console();
        fillIn(console, runtime.url().toString(), user, PASSWORD);
        console.click("Sign in");
        console.sees("Team\n" + user, "Connected to");
        return console;
    }

    static void fillIn(ConsoleDriver console, String address, String user, String password) {
        choose(console, "Connect to a remote runtime…");
        console.type("Address", address);
        console.type("User", user);
        console.type("Password", password);
        console.type("Name in the console", "Team");
    }

    static void choose(ConsoleDriver console, String item) {
        console.click("Runtime and account");
        console.click(item);
    }
}
