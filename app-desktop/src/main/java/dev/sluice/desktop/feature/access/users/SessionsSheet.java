package dev.sluice.desktop.feature.access.users;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.AsyncAction;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.SessionApi;
import dev.sluice.domain.api.SessionApi.TokenInfo;
import dev.sluice.domain.api.SessionApi.Tokens;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TableView;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Where one user is signed in. */
final class SessionsSheet {
    private final Workspace workspace;
    private final Loader<Tokens> tokens;
    private final AsyncAction revoking;
    private final Callout message = new Callout();
    private final TableView<TokenInfo> table = new TableView<>();

    private SessionsSheet(Workspace workspace) {
        this.workspace = workspace;
        tokens = workspace.requests().<Tokens>loader().every(Duration.ofSeconds(5));
        revoking = workspace.requests().action();
    }

    static void open(Workspace workspace, String user) {
        new SessionsSheet(workspace).show(user);
    }

    private void show(String user) {
        Columns.fill(
                table,
                List.of(
                        Columns.text("Used for", 220, token -> Objects.toString(token.label(), "Not said")),
                        Columns.time("Signed in", TokenInfo::createdAt),
                        Columns.time("Expires", TokenInfo::expiresAt),
                        Columns.fixed(Columns.node("", 130, this::action))));
        table.setAccessibleText("Sessions");
        table.setPlaceholder(new Placeholder(Feather.LOG_OUT, "Signed in nowhere", user + " has no working token."));
        var states = new StatePane(table);
        states.getStyleClass().add("card");
        states.setPrefHeight(240);
        states.watch(tokens, "the sessions");
        Button all = Buttons.danger("Revoke all", () -> revoke(others()));
        all.setDisable(true);
        tokens.onValue(now -> {
            Lists.update(table, now.tokens(), TokenInfo::id);
            all.setText(others().isEmpty() ? "Revoke all" : "Revoke " + Formats.count(others().size(), "session"));
            all.setDisable(others().isEmpty());
        });
        var sheet = new Sheet("Sessions of " + user, new VBox(12, states, message), all);
        sheet.setCancelText("Close");
        sheet.setPrefWidth(640);
        sheet.whenClosed(() -> workspace.requests().release(tokens));
        workspace.dialogs().open(sheet);
        tokens.load(() -> workspace.api().call(SessionApi.TOKENS, new SessionApi.OfHolder(user)));
    }

    private List<TokenInfo> others() {
        return table.getItems().stream().filter(token -> !token.current()).toList();
    }

    private Node action(TokenInfo token) {
        return token.current()
                ? new Badge(Tone.INFO, "This console")
                : Buttons.small("Revoke", () -> revoke(List.of(token)));
    }

    private void revoke(List<TokenInfo> unwanted) {
        message.hide();
        revoking.run(
                () -> unwanted.stream()
                        .map(token -> workspace.api().call(SessionApi.REVOKE, new SessionApi.OfToken(token.id())))
                        .toList(),
                _ -> tokens.refresh(),
                why -> message.show(Tone.DANGER, why.message()));
    }
}
