package dev.sluice.desktop.feature.access;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.catalog.Question;
import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.AsyncAction;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.domain.api.KeyApi.KeyInfo;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import org.kordamp.ikonli.feather.Feather;

/** A project's API keys. */
final class KeysPart implements Part {
    private static final Comparator<KeyInfo> WORKING_AND_NEW_FIRST = Comparator.comparing(
                    (KeyInfo key) -> key.revokedAt() != null)
            .thenComparing(KeyInfo::createdAt, Comparator.reverseOrder());

    private final Workspace workspace;
    private final ProjectList<KeyApi.Keys> listed;
    private final Loader<KeyApi.Keys> keys;
    private final AsyncAction revoking;
    private final TableView<KeyInfo> table = new TableView<>();
    private final AccessCard card;

    KeysPart(Workspace workspace) {
        this.workspace = workspace;
        listed = new ProjectList<>(workspace, KeyApi.LIST);
        keys = listed.loader();
        revoking = workspace.requests().action();
        Columns.fill(
                table,
                List.of(
                        Columns.text("Name", 200, key -> Objects.toString(key.name(), "Unnamed")),
                        Columns.fixed(Columns.node("Key", 190, key -> Labels.of(KeyApi.key(key.id(), "…"), "mono"))),
                        Columns.time("Created", KeyInfo::createdAt),
                        Columns.fixed(Columns.text(
                                "Last used",
                                108,
                                key -> key.lastUsedAt() == null ? "Never" : Formats.time(key.lastUsedAt()))),
                        Columns.fixed(Columns.node("", 104, this::state))));
        table.setAccessibleText("API keys");
        var states = new StatePane(table);
        states.watch(
                keys,
                "the API keys",
                now -> now.keys().isEmpty()
                        ? Optional.of(new Placeholder(
                                Feather.KEY,
                                "No API keys yet",
                                "Create one to get a curl line that sends your first event."))
                        : Optional.empty());
        keys.onValue(now -> Lists.update(
                table, now.keys().stream().sorted(WORKING_AND_NEW_FIRST).toList(), KeyInfo::id));
        card = new AccessCard(
                        "API keys",
                        "A key lets a program send events to any pipeline of this project.",
                        Buttons.primary("New API key", this::create))
                .around(states, table);
    }

    @Override
    public Node view() {
        return card;
    }

    @Override
    public boolean show(Tenant tenant) {
        return listed.follow(tenant);
    }

    private Node state(KeyInfo key) {
        if (key.revokedAt() != null) {
            var revoked = new Badge(Tone.NEUTRAL, "Revoked");
            revoked.setTooltip(new Tooltip("Revoked on " + Formats.fullTime(key.revokedAt())));
            return revoked;
        }
        Button revoke = Buttons.small("Revoke…", () -> askToRevoke(key));
        revoke.setAccessibleText("Revoke " + title(key));
        return revoke;
    }

    private void create() {
        CatalogApi.Project owner = listed.project();
        if (owner != null) {
            new Question(workspace, "New API key for " + owner.name(), "Name", "")
                    .explain(
                            "Say what will use it, such as \"checkout service\". Give each program its own key, so that you can revoke one alone.")
                    .ask(
                            "Create key",
                            name -> workspace
                                    .api()
                                    .call(
                                            KeyApi.CREATE,
                                            new KeyApi.NewKey(owner.project(), name.isEmpty() ? null : name)),
                            created -> {
                                keys.refresh();
                                new NewKeySheet(workspace, created.key(), owner.pipelines()).open();
                            });
        }
    }

    private void askToRevoke(KeyInfo key) {
        String use = key.lastUsedAt() == null
                ? "It has never been used."
                : "It was last used " + Formats.ago(key.lastUsedAt()) + ".";
        workspace
                .dialogs()
                .confirmLoss(
                        "Revoke " + title(key) + "?",
                        use
                                + " The next request with it is refused, and it cannot be brought back. Events that it has sent are still delivered.",
                        "Revoke key",
                        () -> revoking.run(
                                () -> workspace.api().call(KeyApi.REVOKE, new KeyApi.OfKey(key.id())),
                                _ -> keys.refresh(),
                                why -> workspace.notices().failure("The key was not revoked", why)));
    }

    private static String title(KeyInfo key) {
        return Objects.requireNonNullElse(key.name(), "the key " + key.id());
    }
}
