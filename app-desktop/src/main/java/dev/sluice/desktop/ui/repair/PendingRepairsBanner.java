package dev.sluice.desktop.ui.repair;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.DraftApi;
import dev.sluice.domain.api.DraftApi.Drafts;
import java.time.Duration;
import javafx.scene.Node;
import javafx.scene.control.Button;

/** Says how many repairs wait for an admin, and leads to them. With none, it takes no room. */
public final class PendingRepairsBanner {
    private final Callout strip = new Callout();

    public PendingRepairsBanner(Workspace workspace) {
        strip.getStyleClass().add("strip");
        Loader<Drafts> drafts = workspace.requests().<Drafts>loader().every(Duration.ofSeconds(5));
        Button review = Buttons.small("Review…", () -> new PendingRepairsSheet(workspace, drafts::refresh).open());
        drafts.onValue(now -> {
            int count = now.drafts().size();
            if (count == 0) {
                strip.hide();
            } else {
                strip.show(
                        Tone.INFO,
                        Formats.count(count, "repair") + (count == 1 ? " waits" : " wait")
                                + " for an admin's approval.",
                        review);
            }
        });
        workspace.rights().subscribe(() -> {
            if (workspace.rights().may(DraftApi.LIST)) {
                drafts.update(() -> workspace.api().call(DraftApi.LIST, new DraftApi.Query(null)));
            } else {
                drafts.clear();
                strip.hide();
            }
        });
    }

    public Node view() {
        return strip;
    }
}
