package dev.sluice.runtime.cli.catalog;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.cli.terminal.CommandException;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "key",
        description = "Create, list and revoke the API keys with which programs send events.",
        footer = "  sluice key create --project acme/markets",
        subcommands = {KeyCommand.Create.class, KeyCommand.ListKeys.class, KeyCommand.Revoke.class})
public final class KeyCommand {
    @Command(
            name = "create",
            description = "Print a new API key. It is shown only this once.",
            footer = "  sluice key create --project acme/markets --name checkout")
    static final class Create extends SluiceCommand {

        @Option(names = "--project", required = true, paramLabel = "ORG/PROJECT", description = "The key's project.")
        ProjectRef project;

        @Option(names = "--name", paramLabel = "NAME", description = "What the key is for, to tell it from others.")
        @Nullable
        String name;

        @Option(names = "--json", description = "Print the key with its id, as one JSON object.")
        boolean json;

        @Override
        protected void run() {
            KeyApi.CreatedKey created = api().call(KeyApi.CREATE, new KeyApi.NewKey(project, name));
            if (json) {
                terminal().jsonLine(((ObjectNode) Json.tree(created.info())).put("key", created.key()));
            } else {
                out().println(created.key());
            }
        }
    }

    @Command(
            name = "list",
            description = "List a project's API keys by id. The keys themselves are not stored.",
            footer = "  sluice key list --project acme/markets")
    static final class ListKeys extends SluiceCommand {

        @Option(names = "--project", required = true, paramLabel = "ORG/PROJECT", description = "The keys' project.")
        ProjectRef project;

        @Option(names = "--json", description = "Print each key as a JSON line.")
        boolean json;

        @Override
        protected void run() {
            List<KeyApi.KeyInfo> keys =
                    api().call(KeyApi.LIST, new CatalogApi.OfProject(project)).keys();
            list(
                    json,
                    keys,
                    project + " has no keys. Make one with: sluice key create --project " + project,
                    List.of("ID", "NAME", "CREATED", "LAST USED", "REVOKED"),
                    ListKeys::row);
        }

        private static List<Object> row(KeyApi.KeyInfo key) {
            return List.of(
                    key.id(),
                    Objects.toString(key.name(), ""),
                    key.createdAt(),
                    key.lastUsedAt() == null ? "never" : key.lastUsedAt(),
                    key.revokedAt() == null ? "" : key.revokedAt());
        }
    }

    @Command(
            name = "revoke",
            description = "Revoke an API key. The next request that uses it is refused.",
            footer = "  sluice key revoke 3f9a1c07b2de")
    static final class Revoke extends SluiceCommand {

        @Parameters(paramLabel = "KEY", description = "The key's id from `sluice key list`, or the key itself.")
        String key;

        @Option(
                names = "--project",
                paramLabel = "ORG/PROJECT",
                description = "Revoke it only if it is this project's.")
        @Nullable
        ProjectRef project;

        @Override
        protected void run() {
            String id = KeyApi.idOf(key.strip());
            if (project != null
                    && api().call(KeyApi.LIST, new CatalogApi.OfProject(project)).keys().stream()
                            .noneMatch(known -> known.id().equals(id))) {
                throw new CommandException(project + " has no such key. See: sluice key list --project " + project);
            }
            KeyApi.KeyInfo revoked = api().call(KeyApi.REVOKE, new KeyApi.OfKey(id));
            say("The key " + revoked.id() + " of " + revoked.project() + " is revoked.");
        }
    }
}
