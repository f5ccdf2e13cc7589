import { TutorialPage } from "../tutorial/TutorialPage";
import { mount } from "../ui/mount";
import { AnnotatePage } from "./AnnotatePage";

const [, , slug = "", page, answer] = location.pathname.split("/");

mount(
  page === "tutorial" ? (
    <TutorialPage slug={slug} />
  ) : (
    <AnnotatePage slug={slug} answerId={answer ? Number(answer) : null} />
  ),
);
