package dev.sluice.desktop.ui.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.Fx;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Scene;
import javafx.scene.layout.Pane;
import org.junit.jupiter.api.Test;

class LayoutsTest {
    @Test
    void aNodeThatListensOnlyInASceneStillListensAfterAGarbageCollection() {
        Fx.start();
        var progress = new SimpleStringProperty("queued");
        var row = new Pane();
        List<String> shown = new ArrayList<>();
        progress.when(Layouts.inScene(row)).subscribe(now -> shown.add(now));

        var garbage = new WeakReference<>(new Object());
        System.gc();
        assertThat(garbage.get()).isNull();
        Fx.run(() -> {
            new Scene(row);
            progress.set("sending");
        });

        assertThat(shown).containsExactly("queued", "sending");
    }
}
