import type { RuleChange } from "./types";

/** The rules in which two versions differ. */
export function RuleChanges({ changes }: { changes: RuleChange[] }) {
  return (
    <table class="printed">
      <tbody>
        {changes.map(({ rule, change }, i) => (
          <tr key={i}>
            <td>{rule}</td>
            <td>{change}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
