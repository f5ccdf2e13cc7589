import { count } from "../../ui/words";

/** `partial` is a report's `partial_answers`, which only a project that a model checks has. */
export function FullAnswersOnly({ partial }: { partial: number | undefined }) {
  if (partial === undefined) return null;
  return (
    <p class="note">
      Agreement figures come from full answers by people alone. The checking model is never counted
      as an annotator
      {partial > 0 &&
        `, and ${count(partial, "partial answer is", "partial answers are")} left out. Where the model is the second annotator, that leaves the held-out and doubled scenes`}
      .
    </p>
  );
}
