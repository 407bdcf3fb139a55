package lcosmeka.data;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;

/**
 * MEKA and Mulan ask row by row, and a call to Python is dear. So the first row of a data set has
 * all its rows answered at once. An answer must not depend on the labels.
 */
public final class RowCache<T> {
  /** One answer for each row. */
  public interface Batch<T> {
    List<T> answers(Instances rows) throws Exception;
  }

  private final int[] labels;
  private final Map<List<Object>, T> answers = new HashMap<>();
  private WeakReference<Instances> lastAsked = new WeakReference<>(null);

  public RowCache(int[] labelColumns) {
    labels = Arrays.stream(labelColumns).sorted().toArray();
  }

  public T answer(Instance row, Batch<T> batch) throws Exception {
    Instances all = row.dataset();
    if (lastAsked.get() != all) {
      answers.clear();
      List<T> ofAll = all.isEmpty() ? List.of() : batch.answers(all);
      for (int i = 0; i < ofAll.size(); i++) {
        answers.put(features(all.get(i)), ofAll.get(i));
      }
      lastAsked = new WeakReference<>(all);
    }
    T known = answers.get(features(row));
    return known == null ? batch.answers(Columns.alone(row)).get(0) : known;
  }

  /** Equal for two rows of a data set only if their features are. */
  private List<Object> features(Instance row) {
    List<Object> key = new ArrayList<>();
    for (int place = 0; place < row.numValues(); place++) {
      Attribute column = row.attributeSparse(place);
      if (Arrays.binarySearch(labels, row.index(place)) < 0) {
        boolean isText = column.isString() && !row.isMissingSparse(place);
        key.add(row.index(place));
        key.add(isText ? row.stringValue(column) : (Object) row.valueSparse(place));
      }
    }
    return key;
  }
}
