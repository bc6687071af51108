package dev.sluice.desktop.ui;

import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.SessionApi.Identity;
import dev.sluice.domain.api.permission.Permissions;
import dev.sluice.domain.model.name.PipelineRef;
import java.util.Map;
import java.util.Objects;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/**
 * Who is signed in, and what they may do. It uses the permission table that the runtime enforces, so a screen names the
 * route behind an action and never a role. Roles can change while the window is open. Use it on the UI thread.
 */
public final class Rights {
    public static final Identity OWNER = new Identity("owner", true, Map.of(), null);

    private final ObjectProperty<Identity> identity;

    public Rights(Identity first) {
        identity = new SimpleObjectProperty<>(first);
    }

    public Identity identity() {
        return identity.get();
    }

    public void set(Identity now) {
        identity.set(now);
    }

    /** Runs the listener now, and after each change of the user or their roles. */
    public void subscribe(Runnable listener) {
        identity.subscribe(_ -> listener.run());
    }

    /** Whether the route may be called in at least one organisation. */
    public boolean may(Endpoint<?, ?> route) {
        return Permissions.allow(identity.get(), route);
    }

    /** {@code path} is an organisation, a project or a pipeline, as people write it. An empty one means anywhere. */
    public boolean may(Endpoint<?, ?> route, String path) {
        return path.isEmpty() ? may(route) : Permissions.allow(identity.get(), route, path.split("/", 2)[0]);
    }

    /** Whether the route may be called for the pipeline, or with null, in at least one organisation. */
    public boolean may(Endpoint<?, ?> route, @Nullable PipelineRef pipeline) {
        return may(route, Objects.toString(pipeline, ""));
    }

    public boolean maySee(Section section) {
        return may(section.route());
    }

    public void showIf(Endpoint<?, ?> route, Node node) {
        subscribe(() -> Layouts.show(node, may(route)));
    }

    /** The catalogue with only the organisations in which the route may be called. */
    public Catalog filter(Catalog catalog, Endpoint<?, ?> route) {
        return new Catalog(catalog.organisations().stream()
                .filter(organisation -> may(route, organisation.code()))
                .toList());
    }
}
