package dev.sluice.desktop.ui.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.Fx;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.collections.FXCollections;
import javafx.collections.ListChangeListener;
import javafx.collections.ObservableList;
import javafx.scene.control.ListView;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ListsTest {
    private record Item(int id, int revision) {}

    @BeforeAll
    static void startJavaFx() {
        Fx.start();
    }

    @Test
    void anyListBecomesAnyOtherAndKeepsItsSelection() {
        var random = new Random(11);
        Fx.run(() -> {
            var list = new ListView<Item>();
            for (int round = 0; round < 500; round++) {
                list.getSelectionModel()
                        .clearAndSelect(random.nextInt(list.getItems().size() + 1) - 1);
                Item chosen = list.getSelectionModel().getSelectedItem();
                List<Item> wanted = random.ints(random.nextInt(12), 0, 12)
                        .distinct()
                        .mapToObj(id -> new Item(id, random.nextInt(2)))
                        .toList();

                Lists.update(list, wanted, Item::id);

                assertThat(list.getItems()).isEqualTo(wanted);
                assertThat(list.getSelectionModel().getSelectedItems())
                        .isEqualTo(wanted.stream()
                                .filter(item -> chosen != null && item.id() == chosen.id())
                                .toList());
            }
        });
    }

    @Test
    void keysAreComputedOnlyForThePartThatChanged() {
        List<Item> rows =
                IntStream.range(0, 1000).mapToObj(id -> new Item(id, 0)).toList();
        for (int at : List.of(0, 500, 1000)) {
            ObservableList<Item> shown = FXCollections.observableArrayList(rows);
            List<Item> wanted = new ArrayList<>(rows);
            wanted.add(at, new Item(-1, 0));
            Set<Integer> keyed = new HashSet<>();

            Lists.update(shown, wanted, item -> {
                keyed.add(item.id());
                return item.id();
            });

            assertThat(shown).isEqualTo(wanted);
            assertThat(keyed).containsExactly(-1);
        }
    }

    @Test
    void unchangedRowsAreNotReplaced() {
        ObservableList<Item> shown = FXCollections.observableArrayList(new Item(1, 0), new Item(2, 0));
        List<Item> touched = new ArrayList<>();
        shown.addListener((ListChangeListener<Item>) change -> {
            while (change.next()) {
                touched.addAll(change.getAddedSubList());
            }
        });

        Lists.update(shown, List.of(new Item(0, 0), new Item(1, 0), new Item(2, 1)), Item::id);

        assertThat(touched).containsExactly(new Item(0, 0), new Item(2, 1));
    }
}
