import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from plain_games import KNUTH, VARIED_BOARDS, every_guess

from keypeg import Board, IllegalError, review_game


def make(**options):
    return gymnasium.make("keypeg.gym:Keypeg-v0", **options).unwrapped


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("board", [*VARIED_BOARDS[:8], Board(3, 5, repeats=False)], ids=str)
def test_it_passes_the_checker_and_an_action_is_each_guess(board):
    env = make(board=board)
    check_env(env)
    guesses = sorted(every_guess(board))
    assert [*map(env.code_of, range(env.action_space.n))] == guesses
    assert [*map(env.action_of, guesses)] == [*range(len(guesses))]


def test_a_game_with_the_loss_of_each_move():
    env = make(losses=True)
    env.reset(options={"secret": "3632"})
    steps = [env.step(env.action_of(guess)) for guess, _, _ in KNUTH]
    assert [step[1:3] for step in steps] == [*[(-1, False)] * 4, (-1, True)]
    assert [step[4]["lost"] for step in steps] == [m.lost for m in review_game(Board(), KNUTH).rows]
    assert steps[0][0][:2].tolist() == [[0, 0, 1, 1, 1, 0], [-1] * 6]
    with pytest.raises(IllegalError, match="over"):
        env.step(0)


def test_a_board_too_large_to_list_and_a_lost_game():
    env = make(board=Board(10, 26), limit=1)
    env.reset(seed=1)
    _, reward, ended, _, info = env.step(26**10 - 1)
    assert (reward, ended, info["guess"]) == (-2, True, "Z" * 10)
