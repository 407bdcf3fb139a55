import java.util.HashMap;
import java.util.Map;
import lcosmeka.export.ExportedModel;

/**
 * Tags one record with a model that {@code lcos-meka export} wrote. It needs no Python.
 *
 * <pre>java -cp "$(lcos-meka classpath)" TagOneRecord.java tickets.model "body=Refund me"</pre>
 */
public class TagOneRecord {
  public static void main(String[] args) throws Exception {
    ExportedModel model = ExportedModel.open(args[0]);
    Map<String, String> record = new HashMap<>();
    for (int i = 1; i < args.length; i++) {
      String[] nameAndValue = args[i].split("=", 2);
      record.put(nameAndValue[0], nameAndValue[1]);
    }
    System.out.println(model.labelsOf(record));
  }
}
