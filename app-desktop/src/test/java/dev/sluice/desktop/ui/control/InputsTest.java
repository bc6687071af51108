package dev.sluice.desktop.ui.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.Fx;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.collections.FXCollections;
import javafx.scene.Scene;
import org.junit.jupiter.api.Test;

class InputsTest {
    @Test
    void aChoiceStaysWhileItsItemsChange() {
        Fx.start();
        Fx.run(() -> {
            var random = new Random(1);
            for (int round = 0; round < 20; round++) {
                var items = FXCollections.observableArrayList("all");
                var chosen = new SimpleStringProperty("all");
                var box = Inputs.choice(items, name -> name, chosen);
                var scene = new Scene(box);
                for (int change = 0; change < 10; change++) {
                    List<String> next = Stream.of("all", "a", "b", "c", "d", "e", "f")
                            .filter(name -> name.equals("all") || random.nextBoolean())
                            .toList();
                    String wanted = next.get(random.nextInt(next.size()));
                    chosen.set(wanted);
                    if (random.nextBoolean()) {
                        scene.getRoot().applyCss();
                        box.layout();
                    }
                    Lists.update(items, next, name -> name);

                    assertThat(chosen.get()).isEqualTo(wanted);
                    assertThat(box.getItems()).isEqualTo(next);
                    assertThat(box.getSelectionModel().getSelectedIndex()).isEqualTo(next.indexOf(wanted));
                }
                box.getSelectionModel().select(0);
                assertThat(chosen.get()).isEqualTo("all");
            }
        });
    }
}
